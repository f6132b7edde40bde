//! The processor's settings for floating point, which last from one call to the next.
#![allow(unsafe_code)]

use std::arch::asm;

/// How results are rounded, whether tiny ones become zero, and which exceptions trap or have been
/// raised. It is C's `fenv_t`, whose functions are too slow to call for every action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FloatEnvironment {
    #[cfg(target_arch = "x86_64")]
    mxcsr: u32,
    /// The x87 unit's two words, or FPCR and FPSR.
    control: Word,
    status: Word,
}

#[cfg(target_arch = "x86_64")]
type Word = u16;
#[cfg(target_arch = "aarch64")]
type Word = u64;

#[cfg(target_arch = "x86_64")]
impl FloatEnvironment {
    /// The calling thread's.
    #[inline]
    pub fn current() -> Self {
        let (mut mxcsr, mut control) = (0_u32, 0_u16);
        let status: u16;
        // SAFETY: each instruction only stores a register, in a place of its size.
        unsafe {
            asm!(
                "stmxcsr [{}]",
                "fnstcw [{}]",
                "fnstsw ax",
                in(reg) &raw mut mxcsr,
                in(reg) &raw mut control,
                out("ax") status,
                options(nostack, preserves_flags),
            );
        }
        Self { mxcsr, control, status }
    }

    /// Makes it the calling thread's. That is for a worker, whose own code does no floating point.
    pub fn install(self) {
        // The x87's status can only be loaded with the rest of its environment, which is slow.
        if (Self { mxcsr: self.mxcsr, ..Self::current() }) != self {
            let mut x87 = [0_u32; 7];
            // SAFETY: the environment has this size, and starts with the two words.
            unsafe {
                asm!("fnstenv [{}]", in(reg) &raw mut x87, options(nostack));
                x87[..2].copy_from_slice(&[self.control.into(), self.status.into()]);
                asm!("fldenv [{}]", in(reg) &raw const x87, options(nostack));
            }
        }
        // SAFETY: the register has held this value before.
        unsafe { asm!("ldmxcsr [{}]", in(reg) &raw const self.mxcsr, options(nostack)) };
    }
}

#[cfg(target_arch = "aarch64")]
impl FloatEnvironment {
    /// The calling thread's.
    #[inline]
    pub fn current() -> Self {
        let (control, status);
        // SAFETY: each instruction only reads a register.
        unsafe {
            asm!("mrs {}, fpcr", "mrs {}, fpsr", out(reg) control, out(reg) status, options(nostack));
        }
        Self { control, status }
    }

    /// Makes it the calling thread's. That is for a worker, whose own code does no floating point.
    pub fn install(self) {
        let Self { control, status } = self;
        // SAFETY: the registers have held these values before.
        unsafe {
            asm!("msr fpcr, {}", "msr fpsr, {}", in(reg) control, in(reg) status, options(nostack));
        }
    }
}
