//! Follows the constants that could be changed, such as arrays, through one method.
//!
//! A method may read such a constant. It may not change it, nor pass it on, so no other method
//! needs to be looked at. The JVM's verifier sees to it that the declared types are true.

use super::class_file::{Member, Method, Operation, Type};
use super::effort::Effort;
use super::hierarchy::Hierarchy;
use super::jdk::{self, Reading};
use super::obstacle::{Deed, Obstacle, member_name};

/// What is known of a value on the stack, or in a local variable.
#[derive(Clone, Copy)]
struct Value<'m, 'a> {
    /// The field that it may have come from, if all games share it and it could be changed.
    constant: Option<&'m Member<'a>>,
    /// Its [`Hierarchy::depth`].
    depth: Option<u8>,
}

impl<'m, 'a> Value<'m, 'a> {
    const IMMUTABLE: Self = Self { constant: None, depth: Some(0) };
    const UNKNOWN: Self = Self { constant: None, depth: None };

    fn new(constant: Option<&'m Member<'a>>, depth: Option<u8>) -> Self {
        Self { constant: constant.filter(|_| depth != Some(0)), depth }
    }

    /// Makes it stand for `other` too, and says whether that changed it.
    fn join(&mut self, other: Self) -> bool {
        let before = (self.constant.is_some(), self.depth);
        self.constant = self.constant.or(other.constant);
        self.depth = self.depth.filter(|_| self.depth == other.depth);
        before != (self.constant.is_some(), self.depth)
    }

    fn must_be_own(self, deed: fn(String) -> Deed) -> Result<(), Stop> {
        self.constant.map_or(Ok(()), |field| Err(Stop::Deed(deed(member_name(field)))))
    }
}

enum Stop {
    Deed(Deed),
    /// The verifier would refuse it.
    Malformed,
}

/// The local variables, and then the stack.
type Frame<'m, 'a> = Vec<Value<'m, 'a>>;

pub struct Flow<'m, 'a> {
    pub hierarchy: &'m Hierarchy<'a>,
    pub method: &'m Method<'a>,
    /// Whether an initialiser can run it, so that what it builds may become a constant.
    pub builds_constants: bool,
}

impl<'m, 'a> Flow<'m, 'a> {
    pub fn check(&self, effort: &Effort) -> Result<(), Obstacle> {
        let Method { code, handlers, locals, signature, .. } = self.method;
        let explain = |stop| match stop {
            Stop::Deed(deed) => deed.by(signature),
            Stop::Malformed => Obstacle::Unreadable(signature.owner.replace('/', ".")),
        };
        let mut frames: Vec<Option<Frame>> = vec![None; code.len()];
        let mut waiting = Vec::new();
        if !code.is_empty() {
            waiting.push((0, self.first_frame()));
        }
        while let Some((index, arriving)) = waiting.pop() {
            let known = frames.get_mut(index).ok_or(Stop::Malformed).map_err(explain)?;
            let Some(mut frame) = merge(known, arriving).map_err(explain)? else { continue };
            effort.spend(handlers.len())?;
            for handler in handlers.iter().filter(|handler| handler.covers.contains(&index)) {
                effort.spend(frame.len())?;
                waiting.push((handler.target, [&frame[..*locals], &[Value::UNKNOWN]].concat()));
            }
            self.step(&code[index].operation, &mut frame).map_err(explain)?;
            effort.spend((1 + frame.len()) * (1 + code[index].successors.len()))?;
            waiting.extend(code[index].successors.iter().map(|&next| (next, frame.clone())));
        }
        Ok(())
    }

    fn first_frame(&self) -> Frame<'m, 'a> {
        let Method { signature, is_static, locals, .. } = self.method;
        let receiver = (!is_static).then(|| Type::named(signature.owner));
        let mut frame = Frame::new();
        for &parameter in receiver.iter().chain(&signature.parameters) {
            self.push(&mut frame, Some(parameter), None);
        }
        frame.resize(*locals, Value::UNKNOWN);
        frame
    }

    fn step(&self, operation: &'m Operation<'a>, frame: &mut Frame<'m, 'a>) -> Result<(), Stop> {
        match operation {
            Operation::Compute { takes, gives } => {
                self.take(frame, *takes)?;
                frame.extend(std::iter::repeat_n(Value::IMMUTABLE, *gives));
            }
            Operation::Yield => self.pop(frame, 1)?.must_be_own(Deed::PassesOn)?,
            Operation::Duplicate { count, over } => {
                let top = self.take(frame, count + over)?;
                frame.extend(top[*over..].iter().chain(&top));
            }
            Operation::Swap => {
                let top = self.take(frame, 2)?;
                frame.extend(top.into_iter().rev());
            }
            Operation::Load(local) => {
                frame.push(*frame[..self.method.locals].get(*local).ok_or(Stop::Malformed)?);
            }
            Operation::Store(local) => {
                let value = self.pop(frame, 1)?;
                *frame[..self.method.locals].get_mut(*local).ok_or(Stop::Malformed)? = value;
            }
            Operation::GetElement => {
                let array = self.pop(frame, 2)?;
                let depth = array.depth.and_then(|depth| depth.checked_sub(1));
                frame.push(Value::new(array.constant, depth));
            }
            Operation::SetElement { slots } => {
                self.pop(frame, *slots)?.must_be_own(Deed::PassesOn)?;
                self.pop(frame, 2)?.must_be_own(Deed::ChangesConstant)?;
            }
            Operation::Cast(target) => {
                let value = self.pop(frame, 1)?;
                frame.push(Value::new(
                    value.constant,
                    self.hierarchy.depth(*target).or(value.depth),
                ));
            }
            Operation::ClassLiteral(_) => frame.push(Value::UNKNOWN),
            Operation::New(class) => self.push(frame, Some(Type::named(class)), None),
            Operation::NewArray { lengths, array } => {
                self.take(frame, *lengths)?;
                self.push(frame, Some(*array), None);
            }
            Operation::GetStatic(field) => {
                let is_shared = self.hierarchy.defines(field.owner)
                    && !self.hierarchy.is_initialised_by(field, self.method);
                self.push_field(frame, field, is_shared);
            }
            Operation::GetField(field) => match self.pop(frame, 1)?.constant {
                Some(constant) => self.push(frame, field.result, Some(constant)),
                None => self.push_field(frame, field, self.is_of_enum(field)),
            },
            Operation::SetStatic(field) => self.store(frame, field, true)?,
            Operation::SetField(field) => {
                self.store(frame, field, self.is_of_enum(field))?;
                self.pop(frame, 1)?.must_be_own(Deed::ChangesConstant)?;
            }
            Operation::Call { method, has_receiver } => self.call(frame, method, *has_receiver)?,
            Operation::Dynamic { site, .. } => {
                for argument in self.arguments(frame, site)? {
                    argument.must_be_own(Deed::PassesOn)?;
                }
                if site.owner == jdk::LAMBDAS && site.parameters.is_empty() {
                    frame.push(Value::IMMUTABLE);
                } else {
                    self.push(frame, site.result, None);
                }
            }
        }
        Ok(())
    }

    fn call(
        &self,
        frame: &mut Frame<'m, 'a>,
        method: &Member<'a>,
        has_receiver: bool,
    ) -> Result<(), Stop> {
        let mut arguments = self.arguments(frame, method)?;
        let is_jdks = !self.hierarchy.defines(method.owner);
        if self.builds_constants && is_jdks {
            let fits = |(&parameter, argument): (&Type, &Value)| {
                argument.depth.is_some_and(|depth| depth <= parameter.dimensions)
                    || jdk::is_container(parameter)
            };
            if !method.parameters.iter().zip(&arguments).all(fits) {
                return Err(Stop::Deed(Deed::KeepsMutable));
            }
        }
        if has_receiver {
            arguments.insert(0, self.pop(frame, 1)?);
        }

        let first = arguments.first().copied().unwrap_or(Value::IMMUTABLE);
        let reading = jdk::reading(method, has_receiver).filter(|&reading| {
            let is_deep = first.depth != Some(1);
            is_jdks && !(is_deep && (reading == Reading::Elements || !has_receiver))
        });
        for (index, argument) in arguments.iter().enumerate() {
            let is_only_read = match index {
                0 => reading.is_some(),
                _ => is_jdks && jdk::is_copy_constructor(method),
            };
            if !is_only_read {
                let is_receiver = index == 0 && has_receiver;
                argument.must_be_own(if is_receiver {
                    Deed::ChangesConstant
                } else {
                    Deed::PassesOn
                })?;
            }
        }

        let is_composed = self.builds_constants && first.depth == Some(0) && is_jdks;
        if is_composed && jdk::is_function(method.owner) && is_function(method) {
            frame.push(Value::IMMUTABLE);
        } else {
            let viewed = first.constant.filter(|_| reading == Some(Reading::View));
            self.push(frame, method.result, viewed);
        }
        Ok(())
    }

    fn is_of_enum(&self, field: &Member) -> bool {
        self.hierarchy.enum_of(field.owner).is_some()
    }

    fn push_field(&self, frame: &mut Frame<'m, 'a>, field: &'m Member<'a>, is_shared: bool) {
        if is_shared && is_function(field) {
            frame.push(Value::IMMUTABLE);
        } else {
            self.push(frame, field.result, is_shared.then_some(field));
        }
    }

    fn store(&self, frame: &mut Frame, field: &Member, is_shared: bool) -> Result<(), Stop> {
        let value = self.pop(frame, field.result.map_or(0, |it| it.slots))?;
        // The verifier lets any object pass for an interface.
        if is_shared && is_function(field) && value.depth != Some(0) {
            return Err(Stop::Deed(Deed::KeepsMutable));
        }
        value.must_be_own(Deed::PassesOn)
    }

    fn push(&self, frame: &mut Frame<'m, 'a>, of: Option<Type>, constant: Option<&'m Member<'a>>) {
        if let Some(of) = of {
            let value = Value::new(constant, self.hierarchy.depth(of));
            frame.extend(std::iter::repeat_n(value, of.slots));
        }
    }

    /// Takes a call's arguments off the stack, without its receiver.
    fn arguments(&self, frame: &mut Frame<'m, 'a>, call: &Member) -> Result<Frame<'m, 'a>, Stop> {
        let last_first = call.parameters.iter().rev().map(|it| self.pop(frame, it.slots));
        let mut arguments = last_first.collect::<Result<Vec<_>, _>>()?;
        arguments.reverse();
        Ok(arguments)
    }

    /// Takes slots off the stack, and gives the lowest.
    fn pop<T: Copy>(&self, frame: &mut Vec<T>, slots: usize) -> Result<T, Stop> {
        self.take(frame, slots)?.first().copied().ok_or(Stop::Malformed)
    }

    fn take<T>(&self, frame: &mut Vec<T>, slots: usize) -> Result<Vec<T>, Stop> {
        let rest = frame.len().checked_sub(slots).filter(|&rest| rest >= self.method.locals);
        Ok(frame.split_off(rest.ok_or(Stop::Malformed)?))
    }
}

/// Whether a field holds a function, or a method gives one.
fn is_function(member: &Member) -> bool {
    member.result.is_some_and(|it| it.dimensions == 0 && it.class.is_some_and(jdk::is_function))
}

/// Adds one more way of arriving at an instruction. It gives what is then known, if that is news.
fn merge<'m, 'a>(
    known: &mut Option<Frame<'m, 'a>>,
    arriving: Frame<'m, 'a>,
) -> Result<Option<Frame<'m, 'a>>, Stop> {
    let Some(frame) = known else { return Ok(Some(known.insert(arriving).clone())) };
    if frame.len() != arriving.len() {
        return Err(Stop::Malformed);
    }
    let mut has_changed = false;
    for (value, other) in frame.iter_mut().zip(arriving) {
        has_changed |= value.join(other);
    }
    Ok(has_changed.then(|| frame.clone()))
}
