use std::collections::BTreeSet;

use joust_tests::Scratch;

use super::{FLAGS, collect_class, files};

const REPORT: &str = "report run --html pages/site --feedback pages/private --grades grades";

/// The pages that `night` writes, even with the bytes that they had.
fn written(scratch: &Scratch, night: impl Fn()) -> BTreeSet<String> {
    scratch
        .shell("find pages -exec touch -t 200001010000 {} +; touch -t 200101010000 then")
        .exits(0);
    night();
    scratch.shell("find pages -type f -newer then").exits(0).out.lines().map(Into::into).collect()
}

#[test]
fn a_night_writes_only_the_pages_that_have_changed() {
    let scratch = Scratch::default();
    let night = || {
        scratch.json("collect mineopoly --roster roster.csv --url repos/{id} --out class");
        scratch.joust("grade mineopoly class --games 1 --out grades").exits(1);
        scratch.json(&format!("run mineopoly class --staff miner {FLAGS} --out run"));
        scratch.json(REPORT);
    };
    collect_class(&scratch, [""; 4]);
    night();
    assert_eq!(written(&scratch, night), BTreeSet::new());

    let whole = files(&scratch, "pages");
    let replay = whole.keys().find(|name| name.contains("replays/")).unwrap();
    let damaged = ["private/zq-faller/index.html", "site/index.html", replay];
    for name in damaged {
        scratch.write(format!("pages/{name}"), whole[name].replace("</body>", "</bode>"));
    }
    assert_eq!(written(&scratch, night), damaged.map(|name| format!("pages/{name}")).into());
    assert!(files(&scratch, "pages") == whole);
}

#[test]
fn pages_that_are_brought_up_to_date_are_those_of_a_new_folder() {
    let scratch = Scratch::default();
    scratch.rogue("in/s01.so", "play idle_from 0");
    // Under aliases a game keeps its page's name when an entry changes.
    for (script, flags) in [("turn panic", ""), ("turn exit", ""), ("turn exit", "--named")] {
        scratch.rogue("in/s02.so", script);
        scratch.json(&format!("run mineopoly in --staff miner {FLAGS} --out run"));
        scratch.shell("rm -rf new").exits(0);
        for folder in ["old", "new"] {
            scratch.json(&format!(
                "report run --html {folder}/site --feedback {folder}/private {flags}"
            ));
        }
        assert!(files(&scratch, "old") == files(&scratch, "new"), "{script} {flags}");
    }
}
