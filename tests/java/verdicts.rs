//! What becomes of an entry that fails, and of one that only uses the JDK.

use joust_tests::{Scratch, assert_holds};
use serde_json::{Value, json};

use crate::projects::{act, add_strategy, game, printed, rogue};

const UNSAFE: &str = "static sun.misc.Unsafe unsafe() throws Exception {
    var field = sun.misc.Unsafe.class.getDeclaredField(\"theUnsafe\");
    field.setAccessible(true);
    return (sun.misc.Unsafe) field.get(null);
}";

#[test]
fn each_failure_has_its_verdict() {
    let cases = [
        ("List.of().get(size);", "panic", "IndexOutOfBoundsException at Rogue.java:3: "),
        ("throw new Throwable(\"né\\0\");", "panic", "threw java.lang.Throwable at Rogue.java:4: né"),
        ("down(0);", "stack_overflow", "overflowed its stack at Rogue.java:"),
        ("hoard.add(new long[1 << 27]);", "out_of_memory", "its 64 MiB of memory at Rogue.java:6"),
        ("while (size > 0) hoard.add(new int[10]);", "out_of_memory", "its 64 MiB of memory"),
        ("while (size > 0) hoard.add(java.nio.ByteBuffer.allocateDirect(1 << 24));", "out_of_memory", "64 MiB"),
        ("while (size > 0) unsafe().allocateMemory(1 << 24);", "out_of_memory", "64 MiB"),
        ("System.exit(3);", "exit", "status 3"),
        ("Runtime.getRuntime().addShutdownHook(new Thread()); System.exit(0);", "exit", "status 0"),
        ("Runtime.getRuntime().halt(4);", "exit", "status 4"),
        ("while (size > 0) {}", "timeout", "used more than its 2 s of CPU"),
        ("Thread.sleep(100_000);", "timeout", "slept or waited"),
        ("unsafe().putLong(8, 0);", "crash", "SIGSEGV"),
        ("var pipe = new FileDescriptor();
          unsafe().putInt(pipe, unsafe().objectFieldOffset(FileDescriptor.class.getDeclaredField(\"fd\")), 4);
          new FileOutputStream(pipe).write(new byte[9]);", "protocol", "not its own"),
        ("throw new Error() { public String getMessage() { return getMessage(); } };", "panic", "Rogue$1"),
    ];
    let scratch = Scratch::default();
    let more =
        "static List<Object> hoard = new LinkedList<>(); int down(int n) { return down(n) + 1; }";
    rogue(&scratch, &cases.map(|case| case.0), &format!("{more} {UNSAFE}"));
    for (index, (code, kind, message)) in cases.into_iter().enumerate() {
        let fault = act(&scratch, index, "--memory-limit 64")["outcome"]["fault"].take();
        let place = json!([fault["kind"], fault["seat"], fault["call"], fault["turn"]]);
        assert_eq!(place, json!([kind, 0, "turn_action", 2]), "{code}: {fault}");
        assert_holds(&fault["message"], message);
    }
}

#[test]
fn a_failure_outside_a_turn_names_its_call() {
    let scratch = Scratch::default();
    for (members, call, message) in [
        (
            "static int n = 1 / \"\".length();",
            "create",
            "java.lang.ArithmeticException at Digger.java:2",
        ),
        (
            "public void endRound(int a, int b) { throw new Error(); }",
            "end_round",
            "java.lang.Error",
        ),
    ] {
        add_strategy(&scratch, "s01/src", "competition.Digger", members);
        let fault = game(&scratch, "mineopoly s01 random --size 10")["outcome"]["fault"].take();
        assert_eq!(json!([fault["kind"], fault["call"]]), json!(["panic", call]));
        assert_holds(&fault["message"], message);
    }
    let members = "public String getName() { throw new Error(\"shy\"); }";
    add_strategy(&scratch, "s01/src", "competition.Digger", members);
    let record = game(&scratch, "mineopoly s01 random --size 10");
    assert_eq!(record["players"][0]["name"], "java.lang.Error: shy");
    assert_eq!(record["outcome"]["fault"], Value::Null);
}

#[test]
fn an_agents_wrong_move_is_illegal() {
    let scratch = Scratch::default();
    let source = "package assignment1; public class Clumsy extends Agent {
        public Clumsy(Board board) { super(board); }
        public Move getMove() {
            return board.getTurn() == Piece.Type.GUARD ? null : new Move(board.board[0][4], board.board[4][4]);
        }
    }";
    scratch.write("s01/src/assignment1/Clumsy.java", source);
    for (entries, message) in [("s01 random", "E1-E5 is illegal"), ("random s01", "is no move")] {
        let fault = game(&scratch, &format!("musketeers {entries}"))["outcome"]["fault"].take();
        assert_eq!(fault["kind"], "illegal_move");
        assert_holds(&fault["message"], message);
    }
}

#[test]
fn the_jdk_works_in_the_sandbox() {
    let cases = [
        ("System.out.printf(\"%,.1f é\", 1234.5);", "1,234.5 é"),
        ("System.err.print(new java.text.DecimalFormat(\"0.00\").format(0.5));", "0.50"),
        ("say(new Scanner(\"4 2\").nextInt()); say(new Scanner(System.in).hasNext());", "4false"),
        (
            "say(new Date(0)); say(Calendar.getInstance().getTimeZone().getID());",
            "00:00:00 UTC 1970UTC",
        ),
        (
            "say(java.time.ZonedDateTime.now(java.time.ZoneId.of(\"Asia/Tokyo\")).getOffset());",
            "+09:00",
        ),
        (
            "say(new java.security.SecureRandom().nextInt(1)); say(UUID.randomUUID().version());",
            "04",
        ),
        ("say(java.security.MessageDigest.getInstance(\"SHA-256\").digest().length);", "32"),
        ("java.util.logging.Logger.getLogger(\"dig\").info(\"deep\");", "INFO: deep"),
        (
            "say(java.awt.Color.RED.getRed()); say(new java.awt.Rectangle(2, 2).contains(1, 1));",
            "255true",
        ),
        ("say(java.util.stream.IntStream.range(0, 1000).parallel().sum());", "499500"),
        (
            "say(java.lang.management.ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() > 0);",
            "true",
        ),
        (
            "long start = System.nanoTime(); new Random(); Thread.sleep(30); say(System.nanoTime() - start >= 30e6);",
            "true",
        ),
        ("new Error(\"trace\").printStackTrace();", "Rogue.act(Rogue.java:"),
        (
            "say(down(50_000)); System.gc(); say(Runtime.getRuntime().availableProcessors());",
            "500001",
        ),
        ("say(new byte[100 << 20].length);", "104857600"),
        ("try { down(-1); } catch (StackOverflowError full) { say(\"caught\"); }", "caught"),
        (
            "var set = new HashSet<Rogue>(); while (set.size() < 200_000) set.add(new Rogue()); say(\"quick\");",
            "quick",
        ),
        (
            "var zipper = new java.util.zip.CRC32(); zipper.update(0); say(zipper.getValue());",
            "3523407757",
        ),
    ];
    let scratch = Scratch::default();
    let more = "void say(Object text) { System.out.print(text); } int down(int n) { return n == 0 ? 0 : down(n - 1) + 1; }";
    rogue(&scratch, &cases.map(|case| case.0), more);
    for (index, (code, text)) in cases.into_iter().enumerate() {
        let record = act(&scratch, index, "--memory-limit 128 --cpu-limit 10");
        assert_eq!(record["outcome"]["fault"], Value::Null, "{code}");
        assert!(printed(&record).contains(text), "{code}: {}", printed(&record));
        assert_eq!(record["players"][0]["output"][0]["turn"], 2, "{code}");
    }
}

#[test]
fn the_last_printing_outlives_a_time_out() {
    let scratch = Scratch::default();
    rogue(&scratch, &["System.out.print(\"so far\"); while (size > 0) {}"], "");
    let record = act(&scratch, 0, "--cpu-limit 0.5");
    assert_eq!(record["outcome"]["fault"]["kind"], "timeout");
    assert_eq!(printed(&record), "so far");
}
