//! What a plain entry may use of the JDK: nothing that keeps state, or that reads a clock.
//!
//! The generators are the exception. `Generators.java` keeps each game's apart.

use super::class_file::{Member, Type};

/// The classes that it may use and extend, by package. Their nested classes count with them.
const CLASSES: &[(&str, &str)] = &[
    (
        "java/lang",
        "Boolean Byte Character CharSequence Cloneable Comparable Double Enum Float Integer \
         Iterable Long Math Number Object Record Runnable Short StrictMath String StringBuffer \
         StringBuilder Throwable",
    ),
    (
        "java/util",
        "AbstractCollection AbstractList AbstractMap AbstractQueue AbstractSet ArrayDeque \
         ArrayList Arrays BitSet Collection Collections Comparator Deque DoubleSummaryStatistics \
         EnumMap EnumSet HashMap HashSet Hashtable IdentityHashMap IntSummaryStatistics Iterator \
         LinkedHashMap LinkedHashSet LinkedList List ListIterator LongSummaryStatistics Map \
         NavigableMap NavigableSet Objects Optional OptionalDouble OptionalInt OptionalLong \
         PriorityQueue Queue Random Set SortedMap SortedSet SplittableRandom Stack StringJoiner \
         TreeMap TreeSet Vector",
    ),
    ("java/util/stream", "Collector Collectors DoubleStream IntStream LongStream Stream"),
    ("java/util/regex", "Matcher Pattern"),
    ("java/util/concurrent", "ThreadLocalRandom"),
    ("java/util/concurrent/atomic", "AtomicBoolean AtomicInteger AtomicLong AtomicReference"),
    ("java/math", "BigDecimal BigInteger RoundingMode"),
    ("java/awt", "Point"),
    ("java/awt/geom", "Point2D"),
    ("java/io", "Serializable"),
];

/// What it may use of other classes. One of Joust's own that is listed here is not examined.
const MEMBERS: Members = &[
    ("java/lang/System", "arraycopy err exit identityHashCode lineSeparator out"),
    ("java/lang/Class", "cast desiredAssertionStatus getName getSimpleName isInstance"),
    ("java/io/PrintStream", "flush format print printf println"),
    ("java/util/Locale", "ENGLISH ROOT US"),
    ("joust/Joust", "isDrawing mark note parameter path"),
];

/// What links lambdas, sums of strings, records' methods and switches on patterns.
const LINKERS: [&str; 4] =
    [LAMBDAS, SUMS, "java/lang/runtime/ObjectMethods", "java/lang/runtime/SwitchBootstraps"];
pub const LAMBDAS: &str = "java/lang/invoke/LambdaMetafactory";
pub const SUMS: &str = "java/lang/invoke/StringConcatFactory";

/// The classes of `java.lang` whose values never change.
const IMMUTABLE: &str = "Boolean Byte Character Double Enum Float Integer Long Short String";

/// What an initialiser may call. It makes the same values every time, and calls no code of the entry's.
const BUILDERS: Members = &[
    ("java/lang/Object", "<init>"),
    ("java/lang/Enum", "<init> name ordinal"),
    ("java/lang/Class", "desiredAssertionStatus"),
    ("java/lang/Math", "abs ceil cos exp floor log max min pow round sin sqrt"),
    ("java/awt/Point", "<init>"),
    ("java/util/Arrays", "asList fill"),
    ("java/util/Collections", "unmodifiableList unmodifiableMap unmodifiableSet"),
    ("java/util/Comparator", "comparing comparingDouble comparingInt reversed thenComparing"),
    ("java/util/List", "add of"),
    ("java/util/ArrayList", "<init> add"),
    ("java/util/Set", "add of"),
    ("java/util/HashSet", "<init> add"),
    ("java/util/EnumSet", "add of"),
    ("java/util/Map", "of put"),
    ("java/util/HashMap", "<init> put"),
    ("java/util/EnumMap", "<init> put"),
    ("joust/Joust", "parameter"),
];

/// Classes, each with the names of some of its members.
pub type Members = &'static [(&'static str, &'static str)];

/// Whether all of a class may be used, but for the methods that are [`is_barred`].
pub fn is_allowed_class(class: &str) -> bool {
    let Some((package, name)) = class.rsplit_once('/') else { return false };
    let outermost = name.split('$').next().unwrap_or(name);
    let is_thrown = name.ends_with("Exception") || name.ends_with("Error");
    is_listed(CLASSES, package, outermost)
        || is_function(class)
        || is_thrown && ["java/lang", "java/util", "java/io"].contains(&package)
}

pub fn is_vouched_for(class: &str, stateless: Members) -> bool {
    MEMBERS.iter().chain(stateless).any(|&(listed, _)| listed == class)
}

pub fn is_allowed(member: &Member, stateless: Members) -> bool {
    let is_of_array = member.owner.starts_with('[');
    is_of_array
        || is_allowed_class(member.owner)
        || [MEMBERS, stateless].iter().any(|list| is_listed(list, member.owner, member.name))
}

/// Whether a method is barred whoever seems to own it, since a class of the entry's can inherit it.
pub fn is_barred(method: &Member) -> bool {
    match method.name {
        // An error in linking has a cause only the first time that it is thrown.
        "getCause" | "initCause" | "getStackTrace" | "intern" | "wait" => true,
        // Without arguments it prints to `System.err`, and a game that does so is played alone.
        "printStackTrace" => !method.parameters.is_empty(),
        name => name.starts_with("parallel"),
    }
}

pub fn is_linker(class: &str) -> bool {
    LINKERS.contains(&class)
}

pub fn is_immutable(class: &str) -> bool {
    class.strip_prefix("java/lang/").is_some_and(|name| is_among(IMMUTABLE, name))
}

/// Whether it is an interface for lambdas.
pub fn is_function(class: &str) -> bool {
    class == "java/util/Comparator" || class.starts_with("java/util/function/")
}

pub fn is_builder(method: &Member) -> bool {
    let is_boxing = method.name == "valueOf" && is_immutable(method.owner);
    let is_copying = method.owner.starts_with('[') && method.name == "clone";
    is_listed(BUILDERS, method.owner, method.name)
        || is_copying
        || is_boxing && method.parameters.iter().all(|it| it.class.is_none())
}

/// Whether a builder's parameter of this type is one that it only copies or wraps.
pub fn is_container(parameter: Type) -> bool {
    let containers = "Collection List Map Set";
    parameter.class.is_some_and(|class| {
        class.strip_prefix("java/util/").is_some_and(|name| is_among(containers, name))
            || ["java/awt/Point", "java/lang/Class"].contains(&class)
    })
}

/// What a method gives, if it only reads the constant that it is given first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// Nothing through which the constant could be changed.
    Value,
    /// The same, if the constant is an array of immutable values.
    Elements,
    /// Another way to the constant.
    View,
}

/// How a call only reads its receiver or, if it is static, its first argument. A constant
/// collection holds only immutable values, so it does not matter who sees those.
pub fn reading(method: &Member, has_receiver: bool) -> Option<Reading> {
    let is = |names| is_among(names, method.name);
    let is_collection = has_receiver && method.owner.starts_with("java/util/");
    match method.owner {
        array if array.starts_with('[') => is("clone").then_some(Reading::Elements),
        "java/awt/Point" => is("distance distanceSq equals getX getY").then_some(Reading::Value),
        "java/lang/System" => is("arraycopy").then_some(Reading::Elements),
        "java/util/Arrays" if is("asList") => Some(Reading::View),
        "java/util/Arrays" => is("copyOf stream toString").then_some(Reading::Elements),
        _ if !is_collection => None,
        _ if is("iterator keySet values") => Some(Reading::View),
        _ => is("contains containsKey containsValue forEach get getOrDefault hasNext indexOf \
                 isEmpty next size stream")
        .then_some(Reading::Value),
    }
}

/// Whether it is a constructor that copies its one argument, and shows that to no subclass.
pub fn is_copy_constructor(method: &Member) -> bool {
    let copiers = ["java/awt/Point", "java/util/ArrayList", "java/util/HashMap"];
    method.name == "<init>" && method.parameters.len() == 1 && copiers.contains(&method.owner)
}

fn is_listed(list: Members, owner: &str, name: &str) -> bool {
    list.iter().any(|&(listed, names)| listed == owner && is_among(names, name))
}

fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|listed| listed == name)
}
