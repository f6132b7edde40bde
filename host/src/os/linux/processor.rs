//! All that differs between x86-64 and arm64.
#![allow(unsafe_code)]

use std::arch::naked_asm;
use std::ffi::c_void;

use seccompiler::TargetArch;
use syscalls::Sysno;

pub(super) const ARCHITECTURE: TargetArch =
    if cfg!(target_arch = "x86_64") { TargetArch::x86_64 } else { TargetArch::aarch64 };

/// The name of the system call with this number, as x86-64 spells it.
pub(super) fn call_name(number: i64) -> Option<&'static str> {
    let name = Sysno::new(usize::try_from(number).ok()?)?.name();
    Some(if name == "fstatat" { "newfstatat" } else { name })
}

/// The registers of the code that a signal interrupted.
pub(super) struct Registers<'a>(&'a mut libc::mcontext_t);

impl Registers<'_> {
    /// # Safety
    ///
    /// `state` must be the third argument of a running handler that was installed with `SA_SIGINFO`.
    pub unsafe fn of(state: *mut c_void) -> Self {
        // SAFETY: the caller's promise.
        Self(unsafe { &mut (*state.cast::<libc::ucontext_t>()).uc_mcontext })
    }
}

#[cfg(target_arch = "x86_64")]
impl Registers<'_> {
    /// The number of the system call that was trapped.
    pub fn call(&self) -> i64 {
        self.0.gregs[libc::REG_RAX as usize]
    }

    pub fn arguments(&self) -> [i64; 6] {
        use libc::{REG_R8, REG_R9, REG_R10, REG_RDI, REG_RDX, REG_RSI};
        [REG_RDI, REG_RSI, REG_RDX, REG_R10, REG_R8, REG_R9].map(|at| self.0.gregs[at as usize])
    }

    /// Where a system call leaves its result.
    pub fn result(&mut self) -> &mut i64 {
        &mut self.0.gregs[libc::REG_RAX as usize]
    }

    pub fn stack_pointer(&self) -> usize {
        self.0.gregs[libc::REG_RSP as usize] as usize
    }
}

#[cfg(target_arch = "aarch64")]
impl Registers<'_> {
    /// The number of the system call that was trapped.
    pub fn call(&self) -> i64 {
        self.0.regs[8] as i64
    }

    pub fn arguments(&self) -> [i64; 6] {
        std::array::from_fn(|index| self.0.regs[index] as i64)
    }

    /// Where a system call leaves its result.
    pub fn result(&mut self) -> &mut i64 {
        // SAFETY: the two types have the same size, and any bits are valid for both.
        unsafe { &mut *(&raw mut self.0.regs[0]).cast() }
    }

    pub fn stack_pointer(&self) -> usize {
        self.0.sp as usize
    }
}

/// How far into a handler's context a trapped call's first four arguments are, and its result.
pub(super) fn places_in_context() -> ([usize; 4], usize) {
    #[cfg(target_arch = "x86_64")]
    let (start, arguments, result) = (
        std::mem::offset_of!(libc::ucontext_t, uc_mcontext.gregs),
        [libc::REG_RDI, libc::REG_RSI, libc::REG_RDX, libc::REG_R10],
        libc::REG_RAX,
    );
    #[cfg(target_arch = "aarch64")]
    let (start, arguments, result) =
        (std::mem::offset_of!(libc::ucontext_t, uc_mcontext.regs), [0, 1, 2, 3], 0);
    let place = |register: i32| start + register as usize * size_of::<u64>();
    (arguments.map(place), place(result))
}

/// Runs `body` under a frame that has no unwinding table. An exception that escapes a C++ entry
/// then finds no handler, as in a C++ program, and its runtime prints the type and the `what()`.
// SAFETY: it keeps the stack aligned, and `body` never returns.
#[unsafe(naked)]
pub extern "C" fn at_stack_bottom(body: extern "C-unwind" fn() -> !) -> ! {
    #[cfg(target_arch = "x86_64")]
    naked_asm!("push rax", "call rdi", "ud2");
    #[cfg(target_arch = "aarch64")]
    naked_asm!("blr x0", "brk #1");
}
