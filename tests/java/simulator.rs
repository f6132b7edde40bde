//! The simulator in Java, in a game and in a student's own test.

use joust_tests::{Ran, Scratch, assert_holds, binary};
use serde_json::{Value, json};

use crate::projects::{
    act, add_fixtures, add_strategy, game, junit_command, rogue, unit_test, write_test,
};

const IMPORTS: &str = "import static org.junit.Assert.*; import java.awt.Point; \
    import joust.mineopoly.*; import mineopoly_three.action.*; import mineopoly_three.item.*; \
    import mineopoly_three.strategy.*;";

fn project_with_miner() -> Scratch {
    let scratch = Scratch::default();
    scratch.joust("new mineopoly digger --lang java").exits(0);
    add_fixtures(&scratch, "digger/src/main/java", &["Idle", "Miner"]);
    scratch
}

#[test]
fn a_whole_game_in_a_test_is_the_game_that_joust_plays() {
    let scratch = project_with_miner();
    let body = "for (int size : new int[] { 15, 32 }) {
        Simulator game = new Simulator(size, -size);
        Color winner = game.play(new RandomStrategy(), new Miner());
        System.out.printf(\"%n[%d,[%d,%d],%d]%n\",
            game.getTurn(), game.getScore(Color.RED), game.getScore(Color.BLUE), winner.ordinal());
    }";
    let ran = unit_test(&scratch, "digger", &write_test(&scratch, "digger", IMPORTS, body));
    let expected = [15, 32].map(|size| {
        let game =
            scratch.json(&format!("match mineopoly random miner --size {size} --seed -{size}"));
        json!([game["turns"], game["scores"], game["winner"]]).to_string()
    });
    ran.exits(0).says(&expected[0]).says(&expected[1]);
}

#[test]
fn a_game_is_copied_changed_and_read_back() {
    let scratch = project_with_miner();
    let body = r#"
        Simulator start = new Simulator(256, 1), game = start.copy();
        game.step(TurnAction.MOVE_UP);
        assertEquals(Color.RED, start.toAct());
        assertEquals(Color.BLUE, game.toAct());
        assertEquals(new Point(64, 193), game.view(Color.BLUE).getOtherPlayerLocation());
        assertEquals(game.toString(), Simulator.parse(game.toString()).toString());

        game = new Simulator(14, 1).withLoad(Color.RED, ItemType.RUBY, 5).withCharge(Color.BLUE, 3);
        assertEquals(3, game.view(Color.BLUE).getCharge());
        assertEquals(80, Simulator.fromView(game.view(Color.RED)).view(Color.BLUE).getCharge());
        assertTrue(game.withSeed(-7).toString().contains("seed -7,"));
        // It has been told that it is full, so it waits.
        assertNull(game.ask(new Strategy()));
        game.stepAlone(Color.RED, TurnAction.MOVE_UP);
        game.stepAlone(Color.RED, TurnAction.MOVE_DOWN);
        assertEquals(5 * 53, game.getScore(Color.RED));

        Point ore = new Point();
        while (start.view(Color.RED).getOreAt(ore) != ItemType.DIAMOND) ore.translate(1, 1);
        assertTrue(start.withHits(ore, 2).toString().contains("d2"));
        for (Runnable wrong : new Runnable[] {
            () -> new Simulator(3, 1),
            () -> start.withHits(ore, 3),
            () -> start.withLoad(Color.RED, ItemType.RUBY, 6),
            () -> Simulator.parse("nonsense"),
            () -> Simulator.fromView(new PlayerBoardView(null, null, ore, ore, 0)),
        }) System.out.println(assertThrows(IllegalArgumentException.class, wrong::run).getMessage());"#;
    unit_test(&scratch, "digger", &write_test(&scratch, "digger", IMPORTS, body))
        .exits(0)
        .says("a board's size must be 10 to 256, not 3")
        .says("that could have taken 3 hits")
        .says("what a robot carries must be 0 to 5, not 6")
        .says("get one from a Simulator");
}

#[test]
fn a_test_finds_joust_on_the_path_or_says_how() {
    let scratch = project_with_miner();
    let class = "mineopoly_three.competition.StrategyTest";
    unit_test(&scratch, "digger", class).exits(0);
    let mut junit = junit_command(&scratch, class);
    Ran::from(junit.env("JOUST", "nowhere")).exits(1).says("in the environment variable JOUST");
    let others = std::env::var("PATH").unwrap();
    let path = format!("{}:{others}", binary().parent().unwrap().display());
    Ran::from(junit.env_remove("JOUST").env("PATH", path)).exits(0);
}

#[test]
fn in_a_game_it_foresees_every_turn() {
    let scratch = Scratch::default();
    add_fixtures(&scratch, "seer/src", &["Idle", "Miner", "Forecaster"]);
    add_strategy(&scratch, "idle/src", "competition.Sleeper", "");
    for flags in ["", "--unconfined"] {
        let record = game(&scratch, &format!("mineopoly idle seer --size 20 --seed 1 {flags}"));
        let outcome = &record["outcome"];
        assert_eq!([&outcome["fault"], &outcome["winner"]], [&Value::Null, &json!(1)]);
    }
}

#[test]
fn its_time_and_memory_are_the_entrys() {
    let scratch = Scratch::default();
    let acts = [
        "while (size > 0) new joust.mineopoly.Simulator(256, 1);",
        "var games = new ArrayList<>(); while (size > 0) games.add(new joust.mineopoly.Simulator(64, 1));",
    ];
    rogue(&scratch, &acts, "");
    let fault = |index, flags| act(&scratch, index, flags)["outcome"]["fault"].take();
    assert_holds(&fault(0, "--cpu-limit 0.5")["message"], "0.5 s of CPU");
    assert_eq!(fault(1, "--memory-limit 32 --cpu-limit 20")["kind"], "out_of_memory");
}
