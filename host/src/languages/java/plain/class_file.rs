//! A class file, reduced to what shows where its references go.

use std::collections::BTreeSet;

use noak::descriptor::{BaseType, MethodDescriptor, TypeDescriptor};
use noak::reader::attributes::{BootstrapMethods, Code, RawInstruction};
use noak::reader::cpool::{self, ConstantPool, Index, Item, MethodKind};
use noak::{AccessFlags, MStr};

/// No compiler makes a longer name, and each is looked up many times.
const LONGEST_NAME: usize = 1000;
/// Nor does one give a call site more method handles, but for a record with so many fields.
const MOST_HANDLES: usize = 32;

#[derive(Debug)]
pub struct Class<'a> {
    /// With slashes, like every name here.
    pub name: &'a str,
    pub parent: &'a str,
    pub interfaces: Vec<&'a str>,
    pub methods: Vec<Method<'a>>,
    /// The name and the descriptor of each static field.
    pub statics: BTreeSet<[&'a str; 2]>,
}

#[derive(Debug)]
pub struct Method<'a> {
    pub signature: Member<'a>,
    pub is_static: bool,
    pub locals: usize,
    /// Empty if it is abstract.
    pub code: Vec<Instruction<'a>>,
    pub handlers: Vec<Handler>,
}

/// Where an exception goes, from some of a method's instructions.
#[derive(Debug)]
pub struct Handler {
    pub covers: std::ops::Range<usize>,
    pub target: usize,
}

/// A method or a field. A field's type is its `result`.
#[derive(Clone, Debug)]
pub struct Member<'a> {
    pub owner: &'a str,
    pub name: &'a str,
    pub descriptor: &'a str,
    pub parameters: Vec<Type<'a>>,
    pub result: Option<Type<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Type<'a> {
    pub dimensions: u8,
    /// `None` for a primitive, or an array of them.
    pub class: Option<&'a str>,
    /// How many places a value takes on the stack.
    pub slots: usize,
}

#[derive(Debug)]
pub struct Instruction<'a> {
    pub operation: Operation<'a>,
    /// The indices of those that can come next.
    pub successors: Vec<usize>,
}

/// Counts are of the stack's slots.
#[derive(Debug)]
pub enum Operation<'a> {
    /// Takes values that it neither changes nor keeps, and gives primitives or a literal.
    Compute {
        takes: usize,
        gives: usize,
    },
    /// Returns or throws a reference.
    Yield,
    Duplicate {
        count: usize,
        over: usize,
    },
    Swap,
    Load(usize),
    Store(usize),
    /// Reads from an array of references.
    GetElement,
    SetElement {
        slots: usize,
    },
    Cast(Type<'a>),
    ClassLiteral(Type<'a>),
    New(&'a str),
    NewArray {
        lengths: usize,
        array: Type<'a>,
    },
    GetStatic(Member<'a>),
    SetStatic(Member<'a>),
    GetField(Member<'a>),
    SetField(Member<'a>),
    Call {
        method: Member<'a>,
        has_receiver: bool,
    },
    /// A call that its `site`'s owner links, such as one that makes a lambda. `methods` are those
    /// that the result can call, and `classes` are the others that it is told of.
    Dynamic {
        site: Member<'a>,
        methods: Vec<Member<'a>>,
        classes: Vec<&'a str>,
    },
}

impl<'a> Class<'a> {
    /// Gives nothing for a damaged file, or one with what javac never writes.
    pub fn read(bytes: &'a [u8]) -> Option<Self> {
        let class = noak::reader::Class::new(bytes).ok()?;
        let pool = class.pool();
        let bootstraps = class.attributes().find_attribute::<BootstrapMethods>(pool).ok()?;
        let bootstraps = bootstraps.iter().flat_map(BootstrapMethods::methods);
        let reader = Reader { pool, bootstraps: bootstraps.collect::<Result<_, _>>().ok()? };
        let name = reader.class(class.this_class())?;

        let mut statics = BTreeSet::new();
        for field in class.fields() {
            let field = field.ok()?;
            if field.access_flags().contains(AccessFlags::STATIC) {
                statics.insert([reader.text(field.name())?, reader.text(field.descriptor())?]);
            }
        }
        let interfaces = class.interfaces().into_iter().map(|index| reader.class(index.ok()?));
        let methods = class.methods().into_iter().map(|method| reader.method(name, &method.ok()?));
        Some(Self {
            name,
            parent: reader.class(class.super_class()?)?,
            interfaces: interfaces.collect::<Option<_>>()?,
            methods: methods.collect::<Option<_>>()?,
            statics,
        })
    }

    /// The class that it extends, and the interfaces that it implements.
    pub fn supertypes(&self) -> impl Iterator<Item = &'a str> {
        self.interfaces.iter().copied().chain([self.parent])
    }

    /// Its static initialiser.
    pub fn initialiser(&self) -> Option<&Method<'a>> {
        self.methods.iter().find(|method| method.is_initialiser())
    }
}

impl Method<'_> {
    pub fn is_initialiser(&self) -> bool {
        self.signature.name == "<clinit>"
    }
}

impl Member<'_> {
    /// Whether a call of the one can run the other.
    pub fn is_like(&self, other: &Self) -> bool {
        self.name == other.name && self.descriptor == other.descriptor
    }
}

impl<'a> Operation<'a> {
    /// The methods that it calls, or makes a lambda of.
    pub fn callees(&self) -> &[Member<'a>] {
        match self {
            Self::Call { method, .. } => std::slice::from_ref(method),
            Self::Dynamic { methods, .. } => methods,
            _ => &[],
        }
    }

    /// The classes whose code it can set off.
    pub fn classes(&self) -> Vec<&'a str> {
        let named = match self {
            Self::New(class) => Some(*class),
            Self::ClassLiteral(literal) => literal.class,
            Self::GetStatic(field) | Self::SetStatic(field) => Some(field.owner),
            _ => None,
        };
        let mut found: Vec<_> = self.callees().iter().map(|it| it.owner).chain(named).collect();
        // A lambda has the default methods of its interfaces, and a switch initialises its enum.
        if let Self::Dynamic { site, classes, .. } = self {
            found.extend(site.parameters.iter().chain(&site.result).filter_map(|it| it.class));
            found.extend(classes);
        }
        found
    }
}

impl<'a> Type<'a> {
    fn of(descriptor: &TypeDescriptor<'a>) -> Option<Self> {
        let dimensions = descriptor.dimensions;
        let is_wide = matches!(descriptor.base, BaseType::Long | BaseType::Double);
        let class = match descriptor.base {
            BaseType::Object(name) => Some(text(name)?),
            _ => None,
        };
        Some(Self { dimensions, class, slots: if is_wide && dimensions == 0 { 2 } else { 1 } })
    }

    pub fn named(class: &'a str) -> Self {
        Self { dimensions: 0, class: Some(class), slots: 1 }
    }
}

fn text(text: &MStr) -> Option<&str> {
    (text.len() <= LONGEST_NAME).then(|| text.to_str())?
}

struct Reader<'r, 'a> {
    pool: &'r ConstantPool<'a>,
    bootstraps: Vec<noak::reader::attributes::BootstrapMethod<'a>>,
}

impl<'a> Reader<'_, 'a> {
    fn text(&self, index: Index<cpool::Utf8<'a>>) -> Option<&'a str> {
        text(self.pool.retrieve(index).ok()?)
    }

    fn class(&self, index: Index<cpool::Class<'a>>) -> Option<&'a str> {
        text(self.pool.retrieve(index).ok()?.name)
    }

    fn type_of(&self, class: &cpool::Class<'a>) -> Option<Type<'a>> {
        let name = self.pool.retrieve(class.name).ok()?;
        if name.as_bytes().starts_with(b"[") {
            return Type::of(&TypeDescriptor::parse(name).ok()?);
        }
        text(name).map(Type::named)
    }

    fn type_at(&self, index: Index<cpool::Class<'a>>) -> Option<Type<'a>> {
        self.type_of(self.pool.get(index).ok()?)
    }

    fn signature(
        &self,
        owner: &'a str,
        &cpool::NameAndType { name, descriptor }: &cpool::NameAndType<'a>,
    ) -> Option<Member<'a>> {
        let (name, raw) = (self.text(name)?, self.pool.retrieve(descriptor).ok()?);
        let descriptor = text(raw)?;
        if !descriptor.starts_with('(') {
            let result = Some(Type::of(&TypeDescriptor::parse(raw).ok()?)?);
            return Some(Member { owner, name, descriptor, parameters: Vec::new(), result });
        }
        let types = MethodDescriptor::parse(raw).ok()?;
        let parameters = types.parameters().map(|it| Type::of(&it)).collect::<Option<_>>()?;
        let result = match types.return_type() {
            Some(result) => Some(Type::of(&result)?),
            None => None,
        };
        Some(Member { owner, name, descriptor, parameters, result })
    }

    /// The field or the method that a constant refers to.
    fn member<T>(&self, index: Index<T>) -> Option<Member<'a>> {
        let (class, signature) = match self.item(index)? {
            Item::FieldRef(it) => (it.class, it.name_and_type),
            Item::MethodRef(it) => (it.class, it.name_and_type),
            Item::InterfaceMethodRef(it) => (it.class, it.name_and_type),
            _ => return None,
        };
        self.signature(self.class(class)?, self.pool.get(signature).ok()?)
    }

    fn item<T>(&self, index: Index<T>) -> Option<&Item<'a>> {
        self.pool.get(Index::<Item>::new(index.as_u16()).ok()?).ok()
    }

    fn method(&self, owner: &'a str, method: &noak::reader::Method<'a>) -> Option<Method<'a>> {
        let signature = cpool::NameAndType { name: method.name(), descriptor: method.descriptor() };
        let mut read = Method {
            signature: self.signature(owner, &signature)?,
            is_static: method.access_flags().contains(AccessFlags::STATIC),
            locals: 0,
            code: Vec::new(),
            handlers: Vec::new(),
        };
        let Some(code) = method.attributes().find_attribute::<Code>(self.pool).ok()? else {
            return Some(read);
        };
        read.locals = code.max_locals().into();
        let raw: Vec<_> = code.raw_instructions().collect::<Result<_, _>>().ok()?;
        let index_at = |offset: u32| raw.binary_search_by_key(&offset, |(at, _)| at.as_u32());
        for (index, (at, instruction)) in raw.iter().enumerate() {
            let (jumps, goes_on) = jumps(instruction)?;
            let target = |&jump: &i32| index_at(at.as_u32().checked_add_signed(jump)?).ok();
            let successors = jumps.iter().map(target).chain(goes_on.then_some(Some(index + 1)));
            read.code.push(Instruction {
                operation: self.operation(instruction)?,
                successors: successors.collect::<Option<_>>()?,
            });
        }
        for handler in code.exception_handlers() {
            let end = index_at(handler.end().as_u32()).unwrap_or(raw.len());
            read.handlers.push(Handler {
                covers: index_at(handler.start().as_u32()).ok()?..end,
                target: index_at(handler.handler().as_u32()).ok()?,
            });
        }
        Some(read)
    }

    fn literal(&self, index: Index<Item<'a>>) -> Option<Operation<'a>> {
        Some(match self.item(index)? {
            Item::Class(class) => Operation::ClassLiteral(self.type_of(class)?),
            Item::Long(_) | Item::Double(_) => Operation::Compute { takes: 0, gives: 2 },
            Item::String(_) | Item::Integer(_) | Item::Float(_) => {
                Operation::Compute { takes: 0, gives: 1 }
            }
            _ => return None,
        })
    }

    fn dynamic(&self, index: Index<cpool::InvokeDynamic<'a>>) -> Option<Operation<'a>> {
        let call = self.pool.get(index).ok()?;
        let bootstrap = self.bootstraps.get(usize::from(call.bootstrap_method_attr))?;
        let linker = self.member(self.pool.get(bootstrap.method_ref()).ok()?.reference)?;
        let (mut methods, mut classes) = (Vec::new(), Vec::new());
        for (count, argument) in bootstrap.arguments().into_iter().enumerate() {
            match self.item(argument.ok()?).filter(|_| count < MOST_HANDLES)? {
                Item::MethodHandle(handle) => match handle.kind {
                    // That is how a record prints, hashes and compares itself.
                    MethodKind::GetField => {}
                    MethodKind::GetStatic | MethodKind::PutField | MethodKind::PutStatic => {
                        return None;
                    }
                    _ => methods.push(self.member(handle.reference)?),
                },
                Item::Class(class) => classes.extend(self.type_of(class)?.class),
                Item::Dynamic(_) => return None,
                _ => {}
            }
        }
        let site = self.signature(linker.owner, self.pool.get(call.name_and_type).ok()?)?;
        Some(Operation::Dynamic { site, methods, classes })
    }

    #[rustfmt::skip]
    fn operation(&self, instruction: &RawInstruction<'a>) -> Option<Operation<'a>> {
        #[cfg_attr(not(test), expect(clippy::enum_glob_use, reason = "there are two hundred"))]
        use RawInstruction::*;
        let compute = |takes, gives| Operation::Compute { takes, gives };
        let call = |method, has_receiver| Operation::Call { method, has_receiver };
        Some(match *instruction {
            Nop | IInc { .. } | IIncW { .. } | Goto { .. } | GotoW { .. } | Return => compute(0, 0),
            AConstNull | IConstM1 | IConst0 | IConst1 | IConst2 | IConst3 | IConst4 | IConst5
            | FConst0 | FConst1 | FConst2 | BIPush { .. } | SIPush { .. }
            | ILoad { .. } | ILoadW { .. } | ILoad0 | ILoad1 | ILoad2 | ILoad3
            | FLoad { .. } | FLoadW { .. } | FLoad0 | FLoad1 | FLoad2 | FLoad3 => compute(0, 1),
            LConst0 | LConst1 | DConst0 | DConst1
            | LLoad { .. } | LLoadW { .. } | LLoad0 | LLoad1 | LLoad2 | LLoad3
            | DLoad { .. } | DLoadW { .. } | DLoad0 | DLoad1 | DLoad2 | DLoad3 => compute(0, 2),
            IStore { .. } | IStoreW { .. } | IStore0 | IStore1 | IStore2 | IStore3
            | FStore { .. } | FStoreW { .. } | FStore0 | FStore1 | FStore2 | FStore3
            | IfEq { .. } | IfNe { .. } | IfLt { .. } | IfGe { .. } | IfGt { .. } | IfLe { .. }
            | IfNull { .. } | IfNonNull { .. } | LookupSwitch(_) | TableSwitch(_)
            | Pop | IReturn | FReturn | MonitorEnter | MonitorExit => compute(1, 0),
            INeg | FNeg | I2B | I2C | I2S | I2F | F2I | ArrayLength | InstanceOf { .. } => compute(1, 1),
            I2L | I2D | F2L | F2D => compute(1, 2),
            LStore { .. } | LStoreW { .. } | LStore0 | LStore1 | LStore2 | LStore3
            | DStore { .. } | DStoreW { .. } | DStore0 | DStore1 | DStore2 | DStore3
            | IfICmpEq { .. } | IfICmpNe { .. } | IfICmpLt { .. } | IfICmpGe { .. }
            | IfICmpGt { .. } | IfICmpLe { .. } | IfACmpEq { .. } | IfACmpNe { .. }
            | Pop2 | LReturn | DReturn => compute(2, 0),
            IAdd | ISub | IMul | IDiv | IRem | IAnd | IOr | IXor | IShL | IShR | IUShR
            | FAdd | FSub | FMul | FDiv | FRem | FCmpG | FCmpL | L2I | L2F | D2I | D2F
            | BALoad | CALoad | SALoad | IALoad | FALoad => compute(2, 1),
            LNeg | DNeg | L2D | D2L | LALoad | DALoad => compute(2, 2),
            LShL | LShR | LUShR => compute(3, 2),
            LCmp | DCmpG | DCmpL => compute(4, 1),
            LAdd | LSub | LMul | LDiv | LRem | LAnd | LOr | LXor
            | DAdd | DSub | DMul | DDiv | DRem => compute(4, 2),
            LdC { index } | LdCW { index } | LdC2W { index } => self.literal(index)?,

            AReturn | AThrow => Operation::Yield,
            Dup => Operation::Duplicate { count: 1, over: 0 },
            DupX1 => Operation::Duplicate { count: 1, over: 1 },
            DupX2 => Operation::Duplicate { count: 1, over: 2 },
            Dup2 => Operation::Duplicate { count: 2, over: 0 },
            Dup2X1 => Operation::Duplicate { count: 2, over: 1 },
            Dup2X2 => Operation::Duplicate { count: 2, over: 2 },
            Swap => Operation::Swap,
            ALoad0 => Operation::Load(0),
            ALoad1 => Operation::Load(1),
            ALoad2 => Operation::Load(2),
            ALoad3 => Operation::Load(3),
            ALoad { index } => Operation::Load(index.into()),
            ALoadW { index } => Operation::Load(index.into()),
            AStore0 => Operation::Store(0),
            AStore1 => Operation::Store(1),
            AStore2 => Operation::Store(2),
            AStore3 => Operation::Store(3),
            AStore { index } => Operation::Store(index.into()),
            AStoreW { index } => Operation::Store(index.into()),

            AALoad => Operation::GetElement,
            AAStore | BAStore | CAStore | SAStore | IAStore | FAStore => Operation::SetElement { slots: 1 },
            LAStore | DAStore => Operation::SetElement { slots: 2 },
            CheckCast { index } => Operation::Cast(self.type_at(index)?),
            New { index } => Operation::New(self.class(index)?),
            NewArray { .. } => {
                Operation::NewArray { lengths: 1, array: Type { dimensions: 1, class: None, slots: 1 } }
            }
            ANewArray { index } => {
                let element = self.type_at(index)?;
                let array = Type { dimensions: element.dimensions.checked_add(1)?, ..element };
                Operation::NewArray { lengths: 1, array }
            }
            MultiANewArray { index, dimensions } => {
                Operation::NewArray { lengths: dimensions.into(), array: self.type_at(index)? }
            }

            GetStatic { index } => Operation::GetStatic(self.member(index)?),
            PutStatic { index } => Operation::SetStatic(self.member(index)?),
            GetField { index } => Operation::GetField(self.member(index)?),
            PutField { index } => Operation::SetField(self.member(index)?),
            InvokeStatic { index } => call(self.member(index)?, false),
            InvokeSpecial { index } => call(self.member(index)?, true),
            InvokeVirtual { index } => call(self.member(index)?, true),
            InvokeInterface { index, .. } => call(self.member(index)?, true),
            InvokeDynamic { index } => self.dynamic(index)?,
            JSr { .. } | JSrW { .. } | Ret { .. } | RetW { .. } => return None,
        })
    }
}

/// How far an instruction can jump, and whether the next can follow it.
#[rustfmt::skip]
fn jumps(instruction: &RawInstruction) -> Option<(Vec<i32>, bool)> {
    #[cfg_attr(not(test), expect(clippy::enum_glob_use, reason = "there are two hundred"))]
    use RawInstruction::*;
    Some(match *instruction {
        IfEq { offset } | IfNe { offset } | IfLt { offset } | IfGe { offset } | IfGt { offset }
        | IfLe { offset } | IfICmpEq { offset } | IfICmpNe { offset } | IfICmpLt { offset }
        | IfICmpGe { offset } | IfICmpGt { offset } | IfICmpLe { offset } | IfACmpEq { offset }
        | IfACmpNe { offset } | IfNull { offset } | IfNonNull { offset } => (vec![offset.into()], true),
        Goto { offset } => (vec![offset.into()], false),
        GotoW { offset } => (vec![offset], false),
        LookupSwitch(ref table) => {
            (table.pairs().map(|pair| pair.offset()).chain([table.default_offset()]).collect(), false)
        }
        // The reader would count past it.
        TableSwitch(ref table) if table.high() == i32::MAX => return None,
        TableSwitch(ref table) => {
            (table.pairs().map(|pair| pair.offset()).chain([table.default_offset()]).collect(), false)
        }
        Return | IReturn | LReturn | FReturn | DReturn | AReturn | AThrow => (Vec::new(), false),
        _ => (Vec::new(), true),
    })
}
