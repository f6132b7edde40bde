use joust_tests::{Scratch, files_in};

use super::{FLAGS, collect_class};

#[test]
fn no_page_is_written_over_or_around_what_is_private() {
    let scratch = Scratch::default();
    collect_class(&scratch, [""; 4]);
    scratch.rogue("loose/s09.so", "play nothing");
    scratch.json(&format!("run mineopoly class loose {FLAGS} --out course/results"));
    scratch.json(&format!("run mineopoly random miner {FLAGS} --out last-term/deep/results"));
    scratch.joust("grade mineopoly class --games 1 --out grades --gradescope marks").exits(1);
    scratch.json("report course/results --html site --feedback letters");
    scratch.json("finals course/results --rounds 1 --out finals");
    scratch.write("lists/Roster.CSV", "id\ns01\n");
    scratch.joust("course settings.toml --init mineopoly").exits(0);
    scratch.shell("mkdir plan www; mv settings.toml plan; ln -s ../lists www/more").exits(0);
    let before = files_in(&scratch.path(""));

    let stores = [
        ".",
        "course",
        "course/results",
        "class",
        "loose",
        "grades",
        "last-term",
        "finals",
        "plan",
    ];
    for naming in ["", "--named"] {
        let report =
            |flags: &str| scratch.joust(&format!("report course/results {naming} {flags}"));
        for folder in stores.into_iter().chain(["marks", "letters", "lists", "www"]) {
            report(&format!("--html {folder}")).refuses("would be published with the site");
        }
        for folder in stores {
            report(&format!("--feedback {folder}"))
                .refuses("would be handed out with the feedback");
        }
        for flags in [
            "--html new --feedback new/private",
            "--html new --feedback other/../new",
            "--html new --csv new/key.csv",
            "--feedback site/private",
            "--feedback letters --csv site/key.csv",
        ] {
            report(flags).refuses("would be published with the site");
        }
        report("--feedback new --csv new/key.csv").refuses("would be handed out");
    }
    scratch
        .joust("report course/results --csv course/results/aliases.json")
        .refuses("aliases.json");
    assert!(files_in(&scratch.path("")) == before);
}

#[test]
fn a_site_shares_its_folder_with_what_a_web_host_needs() {
    let scratch = Scratch::default();
    scratch.json(&format!("run mineopoly random miner {FLAGS} --out run"));
    scratch.write("site/CNAME", "cup.example.edu");
    scratch.write("site/netlify.toml", "[build]\npublish = '.'\n");
    scratch.write("site/manifest.json", "{}");
    scratch.write("letters/miner/marks.csv", "part,points\n");
    scratch.json("match mineopoly miner random --size 10 --save site/example.json");
    scratch.shell("ln -s . site/latest").exits(0);
    scratch.json("report run --html site --feedback letters");
    assert!(
        scratch.path("site/index.html").exists()
            && scratch.path("letters/miner/index.html").exists()
    );
}
