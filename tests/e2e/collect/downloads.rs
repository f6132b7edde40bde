//! The downloads of Canvas, Moodle and Gradescope.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use joust_tests::Scratch;
use serde_json::json;

use super::*;

/// Collects the files as a zip and as a folder, which must come to the same, and then plays them.
fn collect(files: &[(&str, Vec<u8>)], roster: &str, flags: &str) -> (Value, Value) {
    let scratch = Scratch::default();
    scratch.write("roster.csv", roster);
    scratch.write("download.zip", zip(files));
    for (name, contents) in files {
        scratch.write(format!("download/{name}"), contents);
    }
    let [class, unzipped] = ["download.zip --out class", "download --out other"].map(|places| {
        let ran = scratch
            .joust(&format!("collect mineopoly {places} --roster roster.csv --json {flags}"));
        let class = ran.json();
        ran.exits(if class["held"] == json!([]) && class["unmatched"] == json!([]) {
            0
        } else {
            3
        });
        class
    });
    assert_eq!(statuses(&class), statuses(&unzipped));
    assert_plays_as_collected(&scratch, &class);
    (class, scratch.json("collect mineopoly download.zip --out no-roster"))
}

fn broken() -> Vec<u8> {
    (entry(1) + "oops").into()
}

#[test]
fn canvas() {
    let files = [
        ("ones_11_901_entry-1.c", format!("#include \"more.h\"\n{}", entry(1)).into()),
        ("ones_11_902_more-1.h", Vec::new()),
        (
            "twos_LATE_12_903_my_work.zip",
            zip(&[("a/entry.c", entry(2)), ("__MACOSX/a/._entry.c", "x".into())]),
        ),
        ("threes_13_904_entry.c", broken()),
    ];
    let roster = "username,canvas_id,name\ns01,11\ns02,,S Two\ns03,13\ns04,14,S One\n";
    let (class, bare) = collect(&files, roster, "--deadline 2020-01-01");
    assert_eq!(statuses(&class), "s01 built, s02 held, s03 failed, s04 missing");
    assert_eq!(row(&class, "s02")["members"][0]["services"], json!({"canvas": "12"}));
    assert_eq!(row(&class, "s02")["timing"], "marked_late");
    assert_eq!(statuses(&bare), "11 built, 12 built, 13 failed");
}

#[test]
fn moodle() {
    let files = [
        ("S One_21_assignsubmission_file/entry.c", entry(1).into()),
        (
            "S Two_22_assignsubmission_file_/work.zip",
            zip(&[("inner.zip", zip(&[("a\\entry.c", entry(1))]))]),
        ),
        ("S Three_23_assignsubmission_file_entry.c", broken()),
        ("S Four_24_assignsubmission_onlinetext/onlinetext.html", Vec::new()),
    ];
    // A participant's number is not a user's id.
    let roster = "id,First name,Last name\n22,S,One\n21,S,Two\n3,S,Three\n4,S,Four\n";
    let (class, bare) = collect(&files, roster, "");
    assert_eq!(statuses(&class), "21 built, 22 built, 3 failed, 4 missing");
    assert_eq!(row(&class, "22")["members"][0]["services"], json!({"moodle": "21"}));
    assert_eq!(row(&class, "22")["same_as"], json!(["21"]));
    assert_eq!(statuses(&bare), "21 built, 22 built, 23 failed");
}

#[test]
fn gradescope() {
    let metadata = "---
submission_1:
  :submitters:
  - :name: S One
    :sid: 007
  - :name: S Two
    :email: S02@example.edu
  :created_at: 2020-01-01 17:34:00.861687000 Z
submission_2:
  :submitters:
  - :sid: '103'
  :created_at: 2020-01-01 16:00:00.000000000 -08:00
submission_3:
  :submitters: []
";
    let files = [
        ("assignment_9_export/submission_metadata.yml", metadata.into()),
        ("assignment_9_export/submission_1/entry.c", entry(1).into()),
        ("assignment_9_export/submission_2/entry.c", entry(2).into()),
        ("assignment_9_export/submission_3/entry.c", broken()),
        ("__MACOSX/._assignment_9_export", Vec::new()),
    ];
    let roster = "username,sid,email\ns01,007\ns02,,s02@example.edu\ns03,103\n";
    let (class, bare) = collect(&files, roster, "--deadline 2020-01-01T23:59Z");
    assert_eq!(statuses(&class), "s01+s02 built, s03 missing");
    assert_reason(&class, "s03", "after the deadline, at 2020-01-02T00:00:00Z");
    assert_eq!(class["unmatched"], json!(["download.zip/assignment_9_export/submission_3"]));
    assert_eq!(statuses(&bare), "007+S02@example.edu built, 103 built, submission_3 failed");
}

/// A class whose download is in `in`, and whose roster is in `roster.csv`.
fn class_of(roster: &str, files: &[(&str, Vec<u8>)]) -> Scratch {
    let scratch = Scratch::default();
    scratch.write("roster.csv", roster);
    for (name, contents) in files {
        scratch.write(format!("in/{name}"), contents);
    }
    scratch
}

/// Collects it, which must end with this status.
#[track_caller]
fn collected(scratch: &Scratch, status: i32) -> Value {
    scratch
        .joust("collect mineopoly in --roster roster.csv --out class --json")
        .exits(status)
        .json()
}

fn members(class: &Value, id: &str) -> Vec<String> {
    let members = row(class, id)["members"].as_array().unwrap().iter();
    members.map(|member| member["id"].as_str().unwrap().into()).collect()
}

#[test]
fn a_moodle_groups_work_goes_to_the_team_of_that_name() {
    let files = [
        ("Diggers_7_assignsubmission_file/entry.c", entry(1).into()),
        ("Red Moles_5_assignsubmission_file/entry.c", broken()),
    ];
    let rows = "Participant 5,Al Ash,Diggers\nParticipant 6,Bo Birch,Red Moles\nParticipant 7,Cy Cedar,Idlers\n";
    let scratch = class_of(&format!("Identifier,Full name,Group\n{rows}"), &files);
    let class = collected(&scratch, 0);
    assert_eq!(statuses(&class), "Diggers built, Idlers missing, Red Moles failed");
    assert_eq!(members(&class, "Diggers"), ["Participant 5"]);
    assert_eq!(row(&class, "Diggers")["members"][0]["services"], json!({}));

    scratch.write("roster.csv", "username,moodle_id,name\ns01,5,Al Ash\ns03,7,Cy Cedar\n");
    scratch
        .joust("collect mineopoly in --roster roster.csv --out other")
        .refuses("each student's team");
}

#[test]
fn a_canvas_groups_work_is_found_and_teammates_without_a_team_are_held() {
    let files =
        [("team_1_5011_901_entry.c", entry(1).into()), ("lab_205_5013_902_entry.c", broken())];
    let roster =
        "username,canvas_id,team\ns01,5011,Team_1\ns02,5012,Team_1\ns03,5013,Lab 205\ns04,1,\n";
    let scratch = class_of(roster, &files);
    assert_eq!(statuses(&collected(&scratch, 0)), "Lab 205 failed, Team_1 built, s04 missing");

    let files = [("diggers_11_901_entry.c", entry(1).into())];
    for (rows, status, expected) in [
        ("s01,11,Al Ash\ns02,12,Bo Birch", 3, "s01 built, s02 held"),
        ("s01,11\ns02,12\ns03,13", 3, "s01 built, s02 held, s03 held"),
        ("s01,11,Al Diggers\ns02,12,Bo Birch", 0, "s01 built, s02 missing"),
    ] {
        let class =
            collected(&class_of(&format!("username,canvas_id,name\n{rows}"), &files), status);
        assert_eq!(statuses(&class), expected);
        if status == 3 {
            assert_reason(&class, "s02", "`team` column");
        }
    }
}

#[test]
fn a_file_that_canvas_has_renamed_many_times_gets_its_name_back() {
    let uuid = "0a1b2c3d-1111-4222-8333-444455556666";
    let names = [format!("ones_11_901_entry-{uuid}.c"), format!("ones_11_902_more-{uuid}.h")];
    let source = format!("#include \"more.h\"\n#include \"part-2.h\"\n{}", entry(1));
    let files = [
        (&*names[0], source.into()),
        (&names[1], Vec::new()),
        ("ones_11_903_part-2-1-3.h", Vec::new()),
    ];
    assert_eq!(statuses(&collected(&class_of("id\n11\n", &files), 0)), "11 built");
}

#[test]
fn every_record_of_gradescopes_is_read() {
    let record = |number: u32, day: u32| {
        format!(
            "submission_{number}:\n  :submitters:\n  - :sid: s0{number}\n  \
             :created_at: 2020-01-0{day} 12:00:00.000000000 Z\n  :history: []\n...\n"
        )
    };
    let metadata =
        ["---\n".into(), record(1, 1), record(2, 1), record(3, 5), record(4, 1)].concat();
    let mut files = vec![("submission_metadata.yml", metadata.into())];
    let names = ["submission_1/entry.c", "submission_2/entry.c", "submission_3/entry.c"];
    files.extend(names.map(|name| (name, entry(1).into())));
    let scratch = class_of("id\ns01\ns02\ns03\ns04\n", &files);
    let line = "collect mineopoly in --roster roster.csv --out class --deadline 2020-01-02 --json";
    let class = scratch.joust(line).exits(3).json();
    assert_eq!(statuses(&class), "s01 built, s02 built, s03 missing, s04 held");
    assert_reason(&class, "s04", "lists in/submission_4 as theirs, but does not hold it");
}

#[test]
fn whoever_could_be_the_author_of_a_stray_submission_is_held() {
    let files = [("s01/entry.c", entry(1).into()), ("so2/entry.c", entry(1).into())];
    let scratch = class_of("id\ns01\ns02\ns03\n", &files);
    let class = collected(&scratch, 3);
    assert_eq!(statuses(&class), "s01 built, s02 held, s03 held");
    assert_reason(&class, "s02", "could be theirs. Staff can look at in/so2, and mend the roster");
    std::fs::rename(scratch.path("in/so2"), scratch.path("in/s02")).unwrap();
    scratch.write("in/studenttest_99_900_entry.c", "");
    assert_eq!(statuses(&collected(&scratch, 0)), "s01 unchanged, s02 built, s03 missing");

    let metadata = "submission_1:\n  :submitters:\n  - :sid: s01\n  - :sid: typo\n";
    let files =
        [("submission_metadata.yml", metadata.into()), ("submission_1/entry.c", entry(1).into())];
    assert_eq!(statuses(&collected(&class_of("id\ns01\ns02\n", &files), 3)), "s01 built, s02 held");
}

#[test]
fn the_services_own_files_serve_as_rosters() {
    let moodle = "Al Ash_5_assignsubmission_file/entry.c";
    for (roster, file, expected) in [
        (
            "Student,ID,Section,Test (7)\n,,,Manual Posting\n  Points Possible,,,5.00\n\"Ash, Al\",11,A,\n",
            "ashal_11_901_entry.c",
            "11 built",
        ),
        (
            "username,first_name,email,role\ns01,Al,al@example.edu,student\n,Bo,bo@example.edu,student\n",
            "cs1-mine-s01/entry.c",
            "bo@example.edu missing, s01 built",
        ),
        (
            "ID,Vollständiger Name,Bestwertung\nTeilnehmer/in5,Al Ash,\"100,00\"\n",
            moodle,
            "Teilnehmer/in5 built",
        ),
        (
            "Identifiant;Nom complet;Groupe;Note maximale\nParticipant5;Al Ash;Taupes;20,00\n",
            moodle,
            "Taupes built",
        ),
        // Only a worksheet's groups are teams.
        (
            "id,group,mark\nstudent1,A,5.00\nstudent2,A,5.00\n",
            "student1/entry.c",
            "student1 built, student2 missing",
        ),
    ] {
        assert_eq!(
            statuses(&collected(&class_of(roster, &[(file, entry(1).into())]), 0)),
            expected
        );
    }
}

#[test]
fn team_in_an_address_is_the_id_of_a_student_who_has_none() {
    let scratch = class_of("username,team\ns01,diggers\ns02,diggers\ns03,\n", &[]);
    commit_entry(&scratch, "repos/diggers", 1, LONG_AGO);
    commit_entry(&scratch, "repos/s03", 2, LONG_AGO);
    let line = "collect mineopoly --roster roster.csv --url repos/{team} --out class";
    assert_eq!(statuses(&scratch.json(line)), "diggers built, s03 built");
    scratch.write("roster.csv", "username,team\ns01,s03\ns03,\n");
    scratch.joust(line).refuses("s03 is the id of a team and of a student");
}

#[test]
fn a_loose_source_file_is_a_submission() {
    let source = format!("#include \"s01.h\"\n{}", entry(1));
    let files = [
        ("s01.c", source.into()),
        ("s01.h", Vec::new()),
        ("s02.c", broken()),
        ("notes.h", Vec::new()),
    ];
    let class = collected(&class_of("id\ns01\ns02\n", &files), 0);
    assert_eq!(statuses(&class), "s01 built, s02 failed");
    assert_eq!(class["ignored"], json!(["in/notes.h"]));
}

#[test]
fn folders_whose_names_are_not_utf_8_have_a_row_each() {
    let scratch = Scratch::default();
    for name in [&b"Ren\xe9"[..], b"Ren\xe8", b"\xc0\xee", b"\xcd\xf5", b"Ren%E9"] {
        scratch.write(Path::new("in").join(OsStr::from_bytes(name)).join("entry.c"), entry(1));
    }
    let class = scratch.json("collect mineopoly in --out class");
    assert_eq!(
        statuses(&class),
        "%C0%EE built, %CD%F5 built, %Ren%E9 built, Ren%E8 built, Ren%E9 built"
    );
}

#[test]
fn an_archive_plays_or_is_refused_for_its_true_cause() {
    // A block that is stored is the same in Deflate and in Deflate64.
    let with_method = |method: u8| {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let options =
            SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        let source = entry(1);
        let length = u16::try_from(source.len()).unwrap();
        zip.start_file("entry.c", options).unwrap();
        zip.write_all(
            &[&[1][..], &length.to_le_bytes(), &(!length).to_le_bytes(), source.as_bytes()]
                .concat(),
        )
        .unwrap();
        let mut bytes = zip.finish().unwrap().into_inner();
        let central = bytes.windows(4).rposition(|window| window == b"PK\x01\x02").unwrap();
        for at in [8, central + 10] {
            bytes[at] = method;
            bytes[at + 6..at + 10]
                .copy_from_slice(&crc32fast::hash(source.as_bytes()).to_le_bytes());
            bytes[at + 14..at + 18].copy_from_slice(&u32::from(length).to_le_bytes());
        }
        bytes
    };
    let pointer =
        || b"version https://git-lfs.github.com/spec/v1\noid sha256:0a\nsize 9\n".to_vec();
    let files = [
        ("deflate64.zip", with_method(9)),
        ("bzip2.zip", with_method(12)),
        ("seven.7z", b"7z".into()),
        ("rar/work.RAR", b"Rar!".into()),
        ("lfs-zip/work.zip", pointer()),
        ("lfs-jar/bot.jar", pointer()),
        ("lfs-code/entry.c", pointer()),
        ("lfs-film/entry.c", entry(1).into()),
        ("lfs-film/film.mp4", pointer()),
        ("lfs-data/entry.c", format!("#define TABLE \"table.bin\"\n{}", entry(1)).into()),
        ("lfs-data/table.bin", pointer()),
    ];
    let scratch = class_of("", &files);
    scratch.write("work/a/entry.c", entry(1));
    scratch.shell("tar czf in/gzip.tar.gz -C work . && tar cf in/plain.tar work").exits(0);
    let class = scratch.joust("collect mineopoly in --out class --json").exits(3).json();
    assert_eq!(
        statuses(&class),
        "bzip2 failed, deflate64 built, gzip built, lfs-code failed, lfs-data held, lfs-film built, \
         lfs-jar failed, lfs-zip failed, plain built, rar failed, seven failed"
    );
    assert_reason(&class, "bzip2", "a method that Joust does not read");
    for id in ["seven", "rar"] {
        assert_reason(&class, id, "a kind of archive that Joust does not unpack");
    }
    for id in ["lfs-zip", "lfs-jar", "lfs-code", "lfs-data"] {
        assert_reason(&class, id, "only a Git LFS pointer");
    }
}

#[test]
fn different_work_inside_and_beside_a_zip_is_held() {
    let with_header = format!("#include \"more.h\"\n{}", entry(1));
    let work = || zip(&[("a/entry.c", &*with_header), ("a/more.h", "")]);
    let files = [
        ("newer/work.zip", work()),
        ("newer/entry.c", entry(2).into()),
        ("header/work.zip", work()),
        ("header/more.h", b"/* newer */".into()),
        ("copy/work.zip", work()),
        ("copy/entry.c", with_header.clone().into()),
        ("data/logs.zip", zip(&[("log.txt", "")])),
        ("data/build/work.zip", work()),
        ("data/films/best.7z", b"7z".into()),
        ("below/final/work.zip", work()),
        ("below/entry.c", entry(2).into()),
        ("data/entry.c", entry(2).into()),
        ("sealed/work.7z", b"7z".into()),
        ("sealed/entry.c", entry(2).into()),
    ];
    let class =
        class_of("", &files).joust("collect mineopoly in --out class --json").exits(3).json();
    assert_eq!(
        statuses(&class),
        "below held, copy built, data built, header held, newer held, sealed held"
    );
    assert_reason(&class, "newer", "different work in entry.c and in work.zip");
    assert_reason(&class, "newer", r#"project = "." or project = "work.zip""#);
    assert_reason(&class, "header", "different work in more.h and in work.zip");
}
