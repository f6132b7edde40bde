//! Which entries are plain.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use joust::games::mineopoly::Mineopoly;
use joust::languages::java::examine;
use joust_tests::{Ran, Scratch, root};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::projects::{add_fixtures, add_strategy, java_files, tool};

type Classes = BTreeMap<String, Vec<u8>>;

/// What ordinary entries do.
const PLAIN: &[&str] = &[
    "static final int MOST = 5; static String NAME = \"a\" + MOST; static double HALF = Math.sqrt(0.25);",
    "enum Mode { A, B } int f(Mode m) { switch (m) { case A: return 1; default: return Mode.values().length; } }",
    "int f(TurnAction a, String s) { return switch (a) { case MINE -> 1; default -> switch (s) { case \"a\" -> 2; default -> 3; }; }; }",
    "enum Way { UP(0, 1) { int f() { return 2; } }, DOWN(0, -1); final int x, y; Way(int x, int y) { this.x = x; this.y = y; }
        int f() { switch (this) { case UP: return x; default: return y; } } } int g() { return Way.valueOf(\"UP\").f(); }",
    "enum Way { UP(new Point(0, 1)); final Point step; Way(Point step) { this.step = step; } } int f() { return Way.UP.step.y; }",
    "long f(List<Point> all, int x) { return all.stream().filter(p -> p.x > x).map(Point::getY).sorted().collect(Collectors.toList()).size(); }",
    "static final int[][] STEPS = {{0, 1}, {1, 0}}; int f() { int[] own = new int[2]; for (int[] step : STEPS) own[0] += step[1]; return own[0]; }",
    "static final long[] TABLE = new long[9]; static { for (int i = 0; i < 9; i++) TABLE[i] = 1L << i; } long f(int i) { long[] own = TABLE.clone(); return own[i] += TABLE[i]; }",
    "static final List<TurnAction> MOVES = Arrays.asList(TurnAction.MINE, null); TurnAction f() { for (TurnAction a : MOVES) if (MOVES.contains(a)) return a; Collections.shuffle(new ArrayList<>(MOVES)); return MOVES.get(0); }",
    "static final Map<TileType, Integer> WORTH = new EnumMap<>(TileType.class); static { WORTH.put(TileType.EMPTY, 3); } int f(TileType t) { return WORTH.getOrDefault(t, 0); }",
    "static final Point[] CORNERS = {new Point(0, 0)}; Point f() { return new Point(CORNERS[0]); }",
    "static final Comparator<Point> ORDER = Comparator.<Point>comparingInt(p -> p.x).reversed(); void f(List<Point> all) { all.sort(ORDER); }",
    "record Step(int x, List<Step> next) {} class Node extends ArrayList<Step> { int depth; } boolean f() { assert new Node().depth++ == 0; return new Step(1, null).equals(null); }",
    "void f() { try { System.out.printf(\"%d\", new Random().nextInt()); } catch (RuntimeException e) { e.printStackTrace(); } finally { Math.random(); } }",
    "static final int DEPTH = joust.Joust.parameter(\"depth\", 3); void f() { joust.Joust.mark(new Point(), joust.Joust.Ink.RED); }",
    "int f(joust.mineopoly.View v) { var game = joust.mineopoly.Simulator.fromView(v).copy(); game.step(v.stepToward(new Point())); return game.view(v.getColor().opponent()).getYourLocation().x; }",
    "static class Unused { static int calls; void f() { calls++; } }",
];

/// Ways from one game to another, each with what is said of it.
const NOT_PLAIN: &[(&str, &str)] = &[
    // Static fields.
    ("static int games; void f() { games++; }", "f changes the static field"),
    (
        "static class Memo { static int seen; } Runnable f() { return () -> Memo.seen = 1; }",
        "changes the static field",
    ),
    (
        "static class A { static int n; } static class B { static { A.n = 1; } } Object f() { return new B(); }",
        "changes the static field",
    ),
    (
        "static int n; interface Sly { default void g() { n++; } } Object f() { return (Runnable & Sly) () -> {}; }",
        "changes the static field",
    ),
    (
        "static int games; void f() { var other = new mineopoly_three.strategy.RandomStrategy() { public void endRound(int a, int b) { games++; } }; new joust.mineopoly.Simulator(10, 1).play(other, other); }",
        "changes the static field",
    ),
    // Constants that are changed.
    ("static final int[] SEEN = {0}; void f() { SEEN[0]++; }", "changes what is in"),
    (
        "static final long[][] SEEN = {{0}}; void f(boolean b) { long[] row = b ? new long[1] : SEEN[0]; row[0] = 1; }",
        "changes what is in",
    ),
    (
        "static final int[][] SEEN = {{0}}; void f() { SEEN.clone()[0][0] = 1; }",
        "changes what is in",
    ),
    (
        "static final Object SEEN = new int[1]; void f() { ((int[]) SEEN)[0] = 1; }",
        "changes what is in",
    ),
    (
        "static final int[] SEEN = {0}; void f() { int[] a = {0}; try { a = SEEN; g(); } catch (Error e) { a[0] = 1; } } void g() {}",
        "changes what is in",
    ),
    (
        "static final int[] SEEN = {0}; void f() { int[] a = {0}, b = a; while (true) { b[0]++; b = a; a = SEEN; } }",
        "changes what is in",
    ),
    ("static final int[] SEEN = {0}; void f() { Arrays.fill(SEEN, 1); }", "passes on"),
    (
        "static final int[] SEEN = {0}; void f() { System.arraycopy(new int[1], 0, SEEN, 0, 1); }",
        "passes on",
    ),
    ("static final int[] SEEN = {0}; int[] f() { return SEEN; }", "passes on"),
    ("static final int[] SEEN = {0}; int[] mine = SEEN;", "passes on"),
    ("static final int[] SEEN = {0}; Object f() { return new Object[] {SEEN}; }", "passes on"),
    (
        "static final int[] SEEN = {0}; Runnable f() { int[] a = SEEN; return () -> a[0]++; }",
        "passes on",
    ),
    (
        "static final int[][] SEEN = {{0}}; void f() { Arrays.stream(SEEN).forEach(row -> row[0]++); }",
        "passes on",
    ),
    (
        "static final String[] SEEN = {\"\"}; void f() { Arrays.asList(SEEN).set(0, \"a\"); }",
        "changes what is in",
    ),
    ("static final Point HOME = new Point(); void f() { HOME.x++; }", "changes what is in"),
    (
        "static final Point HOME = new Point(); void f() { HOME.translate(1, 1); }",
        "changes what is in",
    ),
    (
        "static final List<String> SEEN = new ArrayList<>(); void f() { SEEN.add(\"\"); }",
        "changes what is in",
    ),
    (
        "static final List<String> SEEN = Arrays.asList(\"a\", \"b\"); void f() { Collections.shuffle(SEEN); }",
        "passes on",
    ),
    (
        "static final Map<String, String> SEEN = new HashMap<>(); void f() { SEEN.keySet().iterator().remove(); }",
        "changes what is in",
    ),
    (
        "static final Map<String, String> SEEN = new HashMap<>(); void f() { for (var e : SEEN.entrySet()) e.setValue(\"\"); }",
        "changes what is in",
    ),
    (
        "static final List<Point> SEEN = List.of(new Point()); void f() { SEEN.get(0).x++; }",
        "can be changed into a static collection",
    ),
    (
        "static final List<int[]> SEEN = Arrays.asList(new int[][] {{0}}); void f() { SEEN.get(0)[0]++; }",
        "can be changed into a static collection",
    ),
    (
        "static final java.util.function.IntSupplier NEXT; static { int[] n = {0}; NEXT = () -> n[0]++; }",
        "uses a lambda",
    ),
    // Enums.
    ("enum Tally { ONE; int games; } void f() { Tally.ONE.games++; }", "of an enum"),
    (
        "enum Tally { ONE; final int[] games = {0}; } void f() { Tally.ONE.games[0]++; }",
        "changes what is in",
    ),
    (
        "enum Tally { ONE; final List<String> games = new ArrayList<>(); void f() { games.add(\"\"); } } Object f() { return Tally.ONE; }",
        "changes what is in",
    ),
    (
        "enum Task implements Runnable { ONE; public void run() {} } Object f() { return Task.ONE; }",
        "an enum that implements Runnable",
    ),
    // Initialisers.
    ("static final double LUCK = Math.random();", "uses Math.random to make"),
    ("static final Random DICE = new Random(1);", "uses new Random to make"),
    (
        "enum Die { ONE { int roll() { return new Random().nextInt(); } }; final int face = roll(); int roll() { return 0; } } Object f() { return Die.ONE; }",
        "uses new Random to make",
    ),
    ("static { System.out.println(); }", "uses PrintStream.println to make"),
    (
        "static class Node {} static final Node HASHED_ONCE = new Node();",
        "to make a static field's value",
    ),
    (
        "static class A { static int a = B.b + 1; } static class B { static int b = A.a + 1; } int f() { return A.a; }",
        "the other way round",
    ),
    // The JDK's own state.
    ("void f() { System.setProperty(\"a\", \"b\"); }", "uses System.setProperty"),
    ("void f() { Locale.setDefault(Locale.US); }", "uses Locale.setDefault"),
    ("void f() { System.out.close(); }", "uses PrintStream.close"),
    (
        "void f() throws Exception { ((AutoCloseable) System.out).close(); }",
        "uses AutoCloseable.close",
    ),
    ("void f() { Thread.currentThread().interrupt(); }", "uses Thread.currentThread"),
    (
        "class Memo extends ThreadLocal<String> {} Object f() { return new Memo(); }",
        "uses ThreadLocal",
    ),
    ("boolean f(String s) { return s.intern() == s; }", "uses String.intern"),
    (
        "java.util.function.UnaryOperator<String> f() { return String::intern; }",
        "uses String.intern",
    ),
    (
        "class Row extends ArrayList<String> {} Object f() { return new Row().parallelStream(); }",
        "parallelStream",
    ),
    ("protected void finalize() {}", "when its object is collected"),
    ("Object f(LinkageError e) { return e.getCause(); }", "uses LinkageError.getCause"),
    // Clocks, which show what other games do.
    ("long f() { return System.nanoTime(); }", "uses System.nanoTime"),
    ("Object f() { return joust.Joust.timeLeft(); }", "uses Joust.timeLeft"),
    ("synchronized void f() throws Exception { wait(1); }", "wait"),
    // Reflection, which could also reach a switch's hidden table.
    ("Object f() throws Exception { return Class.forName(\"a\"); }", "uses Class.forName"),
    ("Object f() { return getClass().getDeclaredFields(); }", "uses Class.getDeclaredFields"),
    ("Object f() { return java.lang.invoke.MethodHandles.lookup(); }", "uses MethodHandles.lookup"),
    ("Object f() { return new Error().getStackTrace(); }", "getStackTrace"),
];

/// Compiles a class `p.CaseN` with each of these members, beside the Mine-opoly library.
fn compiled<'a>(cases: impl Iterator<Item = &'a str>) -> Classes {
    let scratch = Scratch::default();
    for (index, members) in cases.enumerate() {
        let imports = "import java.awt.Point; import java.util.*; import java.util.stream.*; \
            import mineopoly_three.action.*; import mineopoly_three.tiles.*;";
        let source = format!("package p; {imports} class Case{index} {{ {members} }}");
        scratch.write(format!("p/Case{index}.java"), source);
    }
    let own = ["host/src/games/mineopoly/java/library", "host/src/languages/java/harness"];
    let path = std::env::join_paths(own.map(|folder| root().join(folder))).unwrap();
    let mut javac = tool(&scratch, "javac");
    javac.args(["-nowarn", "-d", "out", "-sourcepath"]).arg(path);
    Ran::from(javac.args(java_files(&scratch.path("p")))).exits(0);
    classes_in(&scratch.path("out"), "")
}

fn classes_in(folder: &Path, package: &str) -> Classes {
    let mut classes = Classes::new();
    for path in fs::read_dir(folder).unwrap().map(|item| item.unwrap().path()) {
        let name = format!("{package}{}", path.file_stem().unwrap().display());
        if path.is_dir() {
            classes.extend(classes_in(&path, &format!("{name}.")));
        } else {
            classes.insert(name, fs::read(path).unwrap());
        }
    }
    classes
}

/// Why a case is not plain, or nothing.
fn obstacle(classes: &Classes, case: usize) -> String {
    let (entry, own) = classes.clone().into_iter().partition(|(name, _)| name.starts_with("p."));
    examine(&Mineopoly, &own, &entry, &format!("p.Case{case}"))
        .err()
        .map(|it| it.to_string())
        .unwrap_or_default()
}

#[test]
fn ordinary_entries_are_plain() {
    let classes = compiled(PLAIN.iter().copied());
    for (case, members) in PLAIN.iter().enumerate() {
        assert_eq!(obstacle(&classes, case), "", "{members}");
    }
}

#[test]
fn no_entry_that_could_carry_anything_over_is_plain() {
    let classes = compiled(NOT_PLAIN.iter().map(|&(members, _)| members));
    for (case, (members, words)) in NOT_PLAIN.iter().enumerate() {
        let said = obstacle(&classes, case);
        assert!(said.contains(words), "{members}: {said}");
    }
}

#[test]
fn bytes_that_javac_never_wrote_are_judged_like_any_others() {
    let switch = "int f(TurnAction a) { switch (a) { case MINE: return 1; default: return 0; } }";
    let table = "static class Table { static final int[] $SwitchMap$a = {0}; } void f() { Table.$SwitchMap$a[0]++; }";
    let mut classes = compiled([switch, table].into_iter());
    assert!(obstacle(&classes, 1).contains("changes what is in"));

    // The switch returns its hidden table, where it read from that.
    let (iaload, lookupswitch, areturn) = (0x2e, 0xab, 0xb0);
    let bytes = classes.get_mut("p.Case0").unwrap();
    let at = bytes.windows(2).rposition(|pair| pair == [iaload, lookupswitch]).unwrap();
    let ordinal_call = at - 4..at;
    bytes[ordinal_call].fill(0);
    bytes[at] = areturn;
    assert!(obstacle(&classes, 0).contains("passes on Case0.1.$SwitchMap"));
}

#[test]
fn a_class_in_the_place_of_the_librarys_is_examined_too() {
    let classes = compiled(["", "TurnAction f() { return TurnAction.MINE; }"].into_iter());
    let (mut entry, own): (Classes, _) =
        classes.into_iter().partition(|(name, _)| name.starts_with("p."));
    assert!(examine(&Mineopoly, &own, &entry, "p.Case0").is_ok());
    entry.insert("mineopoly_three.action.TurnAction".into(), entry["p.Case1"].clone());
    assert!(examine(&Mineopoly, &own, &entry, "p.Case0").is_err());
}

#[test]
fn no_damage_to_a_class_panics_the_host() {
    let whole = compiled(PLAIN[..8].iter().copied());
    let names: Vec<_> = whole.keys().filter(|name| name.starts_with("p.")).collect();
    let (mut random, mut refused) = (ChaCha8Rng::seed_from_u64(1), 0);
    for _ in 0..300 {
        let (mut classes, name) = (whole.clone(), names[random.random_range(0..names.len())]);
        let bytes = classes.get_mut(name).unwrap();
        let at = random.random_range(0..bytes.len());
        bytes[at] = random.random();
        let case = name["p.Case".len()..][..1].parse().unwrap();
        refused += usize::from(!obstacle(&classes, case).is_empty());
    }
    assert!((50..300).contains(&refused), "{refused}");
}

#[test]
fn check_says_whether_an_entry_is_plain() {
    let scratch = Scratch::default();
    add_fixtures(&scratch, "s01/src", &["Idle", "Miner"]);
    add_strategy(&scratch, "s02/src", "competition.Digger", "static int made; { made++; }");
    scratch.joust("check mineopoly s01").exits(0).says("ok    shares a JVM: yes, it is plain");
    let why = "ok    shares a JVM: no, since new Digger changes the static field Digger.made";
    scratch.joust("check mineopoly s02").exits(0).says(why);
}
