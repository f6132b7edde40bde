//! Why an entry is not plain, in words for its author.

use super::class_file::Member;

/// The first thing that was found by which one game might reach another.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Obstacle {
    /// There is too much of it.
    #[error("its code is too large to examine")]
    TooLarge,
    /// A class is damaged, or has what javac does not write.
    #[error("the class {0} has unusual bytecode")]
    Unreadable(String),
    /// A class or a method does something.
    #[error("{0} {1}")]
    In(String, Deed),
}

/// What a class or a method does.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Deed {
    #[error("uses {0}")]
    Uses(String),
    #[error("runs when its object is collected")]
    Finalizes,
    #[error("changes the static field {0}")]
    ChangesStatic(String),
    #[error("changes the field {0} of an enum")]
    ChangesEnum(String),
    #[error("is an enum that implements {0}")]
    EnumImplements(String),
    #[error("changes what is in {0}")]
    ChangesConstant(String),
    #[error("passes on {0}, which could then be changed")]
    PassesOn(String),
    #[error("uses {0} to make a static field's value")]
    InitialisesWith(String),
    #[error("puts something that can be changed into a static collection or function")]
    KeepsMutable,
    #[error("has static fields that depend on those of another class, and the other way round")]
    InitialisesInACircle,
}

impl Deed {
    /// As done by a method.
    pub fn by(self, method: &Member) -> Obstacle {
        let place = match method.name {
            "<clinit>" => format!("the class {}", simple_name(method.owner)),
            _ => member_name(method),
        };
        Obstacle::In(place, self)
    }

    /// As done by a class.
    pub fn by_class(self, class: &str) -> Obstacle {
        Obstacle::In(simple_name(class), self)
    }
}

/// A class's name without its package.
pub fn simple_name(class: &str) -> String {
    class.rsplit('/').next().unwrap_or(class).replace('$', ".")
}

/// Like `System.nanoTime` or `new Random`.
pub fn member_name(member: &Member) -> String {
    let class = simple_name(member.owner);
    match member.name {
        "<init>" => format!("new {class}"),
        name if name.starts_with("lambda$") => format!("a lambda in {class}"),
        name => format!("{class}.{name}"),
    }
}
