//! The standard library and numpy work in the sandbox, also where they go behind the entry's back.

use joust_tests::Scratch;
use serde_json::Value;

use crate::projects::{act, ask_python, printed, rogue};

fn assert_all_print(scratch: &Scratch, imports: &str, cases: &[(&str, &str)], flags: &str) {
    let acts: Vec<_> = cases.iter().map(|case| case.0).collect();
    let more = "def attempt(act):\n    try: act()\n    except BaseException: traceback.print_exc()
def load(name): return __import__(name)";
    rogue(scratch, &format!("traceback, {imports}"), &acts, more);
    for (index, (code, text)) in cases.iter().enumerate() {
        let record = act(scratch, index, &format!("--cpu-limit 20 {flags}"));
        assert_eq!(record["outcome"]["fault"], Value::Null, "{code}\n{}", printed(&record));
        assert!(printed(&record).contains(text), "{code}: {}", printed(&record));
    }
}

#[test]
fn the_standard_library_works() {
    let cases = [
        ("import collections; print(collections.Counter('aab').most_common(1))", "[('a', 2)]"),
        (
            "print(load('datetime').datetime.strptime('1999', '%Y').astimezone())",
            "1999-01-01 00:00:00+00:00",
        ),
        (
            "print('é'.encode('cp1252'), '字'.encode('gbk'), '\\N{BULLET}'.encode('idna'))",
            "b'\\xe9'",
        ),
        ("print(load('hashlib').sha256(b'').hexdigest(), load('hashlib').md5().name)", "e3b0c442"),
        (
            "print(load('statistics').mean([load('decimal').Decimal(3)]), load('zlib').crc32(b''))",
            "3 0",
        ),
        ("print(load('uuid').uuid4().version, len(load('secrets').token_bytes(3)))", "4 3"),
        (
            "load('logging').warning('%s', 'deep'); load('warnings').warn('shallow')",
            "WARNING:root:deep",
        ),
        ("attempt(lambda: load('ast').parse('1 +')); attempt(lambda: eval('1 +'))", "SyntaxError"),
        ("attempt(lambda: load('json').loads('{'))", "attempt(lambda: load('json')"),
        (
            "type('Doomed', (), {'__del__': lambda self: load('json').loads('{')})()",
            "JSONDecodeError",
        ),
        (
            "print(os.cpu_count() or 1, os.getuid(), os.uname().nodename, os.getcwd())",
            "1 65534 joust /entry",
        ),
        (
            "print(os.path.exists('/kaggle'), load('pathlib').Path(__file__).resolve())",
            "False /entry/entry.py",
        ),
        ("print(sys.stdout.isatty(), load('shutil').get_terminal_size().columns)", "False 80"),
        (
            "start = time.monotonic(); time.sleep(0.03); print(time.monotonic() - start >= 0.03)",
            "True",
        ),
        ("print(load('threading').Event().wait(0.01), time.process_time() > 0)", "False True"),
        (
            "signal = load('signal'); signal.signal(signal.SIGALRM, print); print(signal.alarm(0))",
            "0",
        ),
        (
            "pickle = load('pickle'); print(type(pickle.loads(pickle.dumps(Rogue()))).__name__)",
            "Rogue",
        ),
        (
            "from concurrent.futures import Future; import xml.etree.ElementTree as tree; print(tree.XML('<a/>').tag)",
            "a",
        ),
        (
            "print(load('platform').python_implementation(), load('sysconfig').get_config_var('SIZEOF_INT'))",
            "CPython 4",
        ),
        ("load('cProfile').Profile().runcall(print, 'profiled')", "profiled"),
        (
            "sys.setrecursionlimit(10**5); down = lambda n: n and down(n - 1) + 1; print(down(15_000))",
            "15000",
        ),
        ("print(len(bytearray(400 << 20)))", "419430400"),
    ];
    assert_all_print(&Scratch::default(), "os, sys, time", &cases, "");
}

#[test]
fn numpy_works() {
    let cases = [
        ("print((np.ones((500, 500)) @ np.ones((500, 500))).max())", "500.0"),
        ("print(np.linalg.inv(np.eye(2) * 2).max(), np.fft.fft([1, 2]).real.max())", "0.5 3.0"),
        ("print(np.random.randint(1), np.random.default_rng().integers(1))", "0 0"),
        (
            "print(np.median([1, 2, 9]), np.unique([4, 4]), np.polynomial.Polynomial([1])(0))",
            "2.0 [4] 1.0",
        ),
        ("print(np.array([1.0]) / 0)", "RuntimeWarning: divide by zero"),
        ("attempt(lambda: np.random.choice([]))", "ValueError"),
        ("attempt(lambda: np.ones(1 << 24))", "MemoryError"),
    ];
    assert_all_print(&Scratch::default(), "numpy as np", &cases, "--memory-limit 24");
}

#[test]
fn an_entry_reads_the_files_that_it_names() {
    let scratch = Scratch::default();
    scratch.write("rogue/data/weights.txt", "1.5 2.5\n");
    ask_python(&scratch, "import numpy; numpy.save('rogue/table.npy', [7, 8])");
    let cases = [
        (
            "print(open('data/weights.txt').read(), os.path.isfile('data/weights.txt'))",
            "2.5\n True",
        ),
        (
            "print((load('pathlib').Path(__file__).parent / 'data' / 'weights.txt').read_text())",
            "2.5",
        ),
        (
            "print(np.loadtxt('data/weights.txt'), np.load(os.path.join(os.path.dirname(__file__), 'table.npy')))",
            "[1.5 2.5] [7 8]",
        ),
    ];
    for flags in ["", "--unconfined"] {
        assert_all_print(&scratch, "os, numpy as np", &cases, flags);
    }
}

#[test]
fn naming_every_module_of_the_library_stops_no_command() {
    let scratch = Scratch::default();
    let names = ask_python(&scratch, "import sys; print(*sorted(sys.stdlib_module_names))");
    let names: Vec<_> = names.split(' ').collect();
    for part in names.chunks(160) {
        rogue(&scratch, "sys", &["pass"], &format!("def never(): import {}", part.join(", ")));
        assert_eq!(act(&scratch, 0, "")["outcome"]["fault"], Value::Null);
    }
}
