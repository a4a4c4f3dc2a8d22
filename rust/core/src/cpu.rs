//! Run-time choice of the instruction set, so that one portable wheel uses the CPU it finds.
//!
//! Only code inlined into the closure given to [`dispatch`] gets the wider instructions. So the
//! closure is `#[inline(always)]`, and so is each hot function under it that a profile shows the
//! compiler to leave out of line. Every path must give the same answers.

use std::sync::atomic::{AtomicU8, Ordering};

use crate::{Result, invalid, quoted, suggestion};

/// The environment variable that caps the path.
const VARIABLE: &str = "MEEPLEKIT_CPU";
const NAMES: [&str; 2] = ["baseline", "avx2"];

/// There is no AVX-512 path: on Zen 4 it ran at 0.8 to 1.1 of the AVX2 path's speed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Path {
    Baseline,
    Avx2,
}

/// An instruction set. Holding one proves that this machine runs it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cpu(Path);

/// The [`Path`] in use, once it is known. Unlike a lock, it costs a step no stack frame.
static CURRENT: AtomicU8 = AtomicU8::new(u8::MAX);

/// Runs `work` compiled for the path in use, which it gets as a constant.
#[inline(always)]
pub fn dispatch<T>(work: impl FnOnce(Cpu) -> T) -> T {
    Cpu::current().run(work)
}

/// [`dispatch`], for work of some nanoseconds. Unlike captures, `a`, `b` and `c` stay in registers,
/// and the compiler still knows that they do not overlap.
#[inline(always)]
pub fn dispatch_on<A, B, C, T>(a: A, b: B, c: C, work: impl FnOnce(Cpu, A, B, C) -> T) -> T {
    Cpu::current().run_on(a, b, c, work)
}

impl Cpu {
    /// What every machine runs.
    pub const BASELINE: Self = Self(Path::Baseline);

    /// The path in use.
    #[inline(always)]
    pub fn current() -> Self {
        const BASELINE: u8 = Path::Baseline as u8;
        const AVX2: u8 = Path::Avx2 as u8;
        match CURRENT.load(Ordering::Relaxed) {
            AVX2 => Self(Path::Avx2),
            BASELINE => Self::BASELINE,
            _ => Self::detect(),
        }
    }

    #[cold]
    fn detect() -> Self {
        let cpu = Self::from_environment().unwrap_or(Self::BASELINE);
        CURRENT.store(cpu.0 as u8, Ordering::Relaxed);
        cpu
    }

    /// The paths that this machine runs, narrowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let widest = widest();
        [Path::Baseline, Path::Avx2]
            .into_iter()
            .filter(move |&path| path <= widest)
            .map(Self)
    }

    /// The widest path that this machine runs and `MEEPLEKIT_CPU` allows.
    pub fn from_environment() -> Result<Self> {
        let cap = std::env::var_os(VARIABLE).unwrap_or_default();
        let cap = cap.to_string_lossy().trim().to_lowercase();
        let allowed = match NAMES.iter().position(|&name| name == cap) {
            Some(index) => index + 1,
            None if cap.is_empty() => NAMES.len(),
            None => {
                let (name, hint) = (quoted(&cap), suggestion(&cap, NAMES));
                return Err(invalid!("{VARIABLE}: unknown CPU path {name}; {hint}"));
            }
        };
        Ok(Self::available()
            .take(allowed)
            .last()
            .unwrap_or(Self::BASELINE))
    }

    /// "baseline" or "avx2".
    pub fn name(self) -> &'static str {
        NAMES[self.0 as usize]
    }

    /// Whether AVX2, BMI1, BMI2, LZCNT and POPCNT are there.
    #[inline(always)]
    pub fn has_avx2(self) -> bool {
        self.0 >= Path::Avx2
    }

    /// Runs `work` compiled for this path.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce(Cpu) -> T) -> T {
        self.run_on(
            (),
            (),
            (),
            #[inline(always)]
            |cpu, (), (), ()| work(cpu),
        )
    }

    /// A build that requires AVX2 throughout has that path alone, and so compiles faster.
    #[inline(always)]
    fn run_on<A, B, C, T>(self, a: A, b: B, c: C, work: impl FnOnce(Cpu, A, B, C) -> T) -> T {
        #[cfg(all(target_arch = "x86_64", not(target_feature = "avx2")))]
        if self.has_avx2() {
            // SAFETY: a `Cpu` is only made for a path whose features `widest` detected.
            return unsafe { on_avx2(a, b, c, work) };
        }
        on_target(a, b, c, work)
    }

    /// The index of the set bit that has `rank` set bits below it.
    #[inline(always)]
    pub fn select(self, bits: u64, rank: u32) -> u32 {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2() {
            if pdep::is_slow() {
                return pdep::select_without(bits, rank);
            }
            // SAFETY: the AVX2 path includes BMI2.
            return unsafe { std::arch::x86_64::_pdep_u64(1 << rank, bits) }.trailing_zeros();
        }
        select_by_clearing(bits, rank)
    }
}

#[inline(always)]
fn select_by_clearing(mut bits: u64, rank: u32) -> u32 {
    for _ in 0..rank {
        bits &= bits - 1;
    }
    bits.trailing_zeros()
}

/// AMD's CPUs before Zen 3 run PDEP in microcode, at several cycles a set bit. A foreseeable
/// branch avoids it there, where a third path would compile all hot code once more.
#[cfg(target_arch = "x86_64")]
mod pdep {
    use std::arch::x86_64::__cpuid;
    use std::sync::atomic::{AtomicBool, Ordering};

    static SLOW: AtomicBool = AtomicBool::new(false);

    #[allow(unused_unsafe, reason = "older compilers ask for it")]
    pub fn detect() {
        // SAFETY: every x86-64 CPU answers these two leaves.
        let (maker, model) = unsafe { (__cpuid(0), __cpuid(1)) };
        let maker = [maker.ebx, maker.edx, maker.ecx].map(u32::to_le_bytes);
        SLOW.store(
            is_microcoded(maker.as_flattened(), model.eax),
            Ordering::Relaxed,
        );
    }

    fn is_microcoded(maker: &[u8], signature: u32) -> bool {
        const ZEN_3: u32 = 0x19;
        let family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
        matches!(maker, b"AuthenticAMD" | b"HygonGenuine") && family < ZEN_3
    }

    #[inline(always)]
    pub fn is_slow() -> bool {
        SLOW.load(Ordering::Relaxed)
    }

    #[cold]
    #[inline(never)]
    pub fn select_without(bits: u64, rank: u32) -> u32 {
        super::select_by_clearing(bits, rank)
    }

    #[test]
    fn only_amd_before_zen_3_is_slow() {
        let [zen_1, zen_2, zen_3, skylake] = [0x80_0f12, 0x83_0f10, 0xa0_0f11, 0x5_0654];
        let slow = [zen_1, zen_2, zen_3].map(|model| is_microcoded(b"AuthenticAMD", model));
        assert_eq!(slow, [true, true, false]);
        assert!(!is_microcoded(b"GenuineIntel", skylake));
    }
}

fn widest() -> Path {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::is_x86_feature_detected as has;
        if has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt") {
            pdep::detect();
            return Path::Avx2;
        }
    }
    Path::Baseline
}

/// The path of the instructions that the whole build may use.
#[inline(never)]
fn on_target<A, B, C, T>(a: A, b: B, c: C, work: impl FnOnce(Cpu, A, B, C) -> T) -> T {
    let path = match cfg!(target_feature = "avx2") {
        true => Path::Avx2,
        false => Path::Baseline,
    };
    work(Cpu(path), a, b, c)
}

#[cfg(all(target_arch = "x86_64", not(target_feature = "avx2")))]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn on_avx2<A, B, C, T>(a: A, b: B, c: C, work: impl FnOnce(Cpu, A, B, C) -> T) -> T {
    work(Cpu(Path::Avx2), a, b, c)
}
