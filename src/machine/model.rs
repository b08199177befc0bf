//! What differs from one model of the machine to another, as plain data.

/// A time in cycles of the CPU's clock.
pub type TStates = u32;

/// Times within a frame count from the start of the frame's interrupt.
#[derive(Debug, PartialEq, Eq)]
pub struct Model {
    /// The name for people, and the one for options, scripts and settings.
    pub name: &'static str,
    pub id: &'static str,
    pub clock_hz: u32,
    /// At most 256.
    pub line_t_states: TStates,
    /// A multiple of 16, so that a frame is a whole number of the AY's ticks.
    pub frame_t_states: TStates,
    /// How long INT is held at the start of each frame.
    pub interrupt_t_states: TStates,
    /// When the beam reaches the top left pixel inside the border.
    pub first_pixel: TStates,
    pub contention: Contention,
    pub ports: Ports,
    /// Whether there is an EXROM, and a slot for cartridges. Otherwise those banks read FF.
    pub is_2068: bool,
    /// Whether the Kempston interface is built in. Otherwise it is an add-on.
    pub has_kempston: bool,
}

impl Model {
    /// The NTSC TS 2068. The clock, line and frame are from Timex's Technical Manual. The other
    /// times are Fuse's figures, which have not been checked against a real machine.
    pub const TS2068: Self = Self {
        name: "TS 2068",
        id: "ts2068",
        clock_hz: 3_528_000,
        line_t_states: 224,
        frame_t_states: 262 * 224,
        interrupt_t_states: 32,
        first_pixel: 9169,
        contention: Contention {
            start: 9168,
            waits: [6, 5, 4, 3, 2, 1, 0, 0],
        },
        ports: Ports {
            bank_select: PortDecode::low_byte(0xF4),
            ay_select: PortDecode::low_byte(0xF5),
            ay_data: PortDecode::low_byte(0xF6),
            keys_and_border: PortDecode::low_byte(0xFE),
            control: PortDecode::low_byte(0xFF),
            kempston: PortDecode::low_lines(0x00E0),
        },
        is_2068: true,
        has_kempston: false,
    };

    /// The 2068 that was made for PAL television. Its figures, and the TC 2048's, are Fuse's.
    pub const TC2068: Self = Self {
        name: "TC 2068",
        id: "tc2068",
        clock_hz: 3_500_000,
        frame_t_states: 312 * 224,
        first_pixel: 14321,
        contention: Contention {
            start: 14320,
            ..Self::TS2068.contention
        },
        ..Self::TS2068
    };

    /// A TC 2068 with a Spectrum's ROM and a Kempston port, and with no AY, EXROM or slot.
    pub const TC2048: Self = Self {
        name: "TC 2048",
        id: "tc2048",
        ports: Ports {
            ay_select: PortDecode::ABSENT,
            ay_data: PortDecode::ABSENT,
            kempston: PortDecode::low_lines(0x0020),
            ..Self::TS2068.ports
        },
        is_2068: false,
        has_kempston: true,
        ..Self::TC2068
    };

    pub const ALL: [&'static Self; 3] = [&Self::TS2068, &Self::TC2068, &Self::TC2048];

    /// Finds a model by its id, in either case. The error is a message for the user.
    pub fn named(id: &str) -> Result<&'static Self, String> {
        let mut all = Self::ALL.into_iter();
        all.find(|model| model.id.eq_ignore_ascii_case(id))
            .ok_or_else(|| {
                let ids = Self::ALL.map(|model| model.id).join(", ");
                format!("there is no machine `{id}`; the machines are {ids}")
            })
    }

    pub fn seconds_per_frame(&self) -> f64 {
        1.0 / self.frames_per_second()
    }

    pub fn has_ay(&self) -> bool {
        self.ports.ay_data != PortDecode::ABSENT
    }

    pub const fn frames_per_second(&self) -> f64 {
        self.clock_hz as f64 / self.frame_t_states as f64
    }

    /// How long the CPU must wait, when a contended cycle starts at `now`.
    #[inline(always)]
    pub fn contention_delay(&self, now: TStates) -> TStates {
        let Contention { start, waits } = &self.contention;
        let elapsed = now.wrapping_sub(*start);
        if elapsed >= Contention::LINES * self.line_t_states {
            return 0;
        }
        match elapsed % self.line_t_states {
            in_line @ ..Contention::T_STATES_PER_LINE => {
                waits[in_line as usize % waits.len()].into()
            }
            _ => 0,
        }
    }
}

/// The waits that the CPU meets when it uses the video RAM while the picture is being fetched.
#[derive(Debug, PartialEq, Eq)]
pub struct Contention {
    /// The time of the frame's first wait.
    pub start: TStates,
    /// The wait at each T-state from the start of a line's fetches. The pattern repeats.
    pub waits: [u8; 8],
}

impl Contention {
    pub const LINES: u32 = 192;
    const T_STATES_PER_LINE: TStates = 128;
}

/// Addresses 4000-7FFF share their RAM chips with the video, whichever bank is switched in.
#[inline]
pub const fn is_contended(address: u16) -> bool {
    address >> 14 == 1
}

/// The ports whose decoding depends on the model. The printer has its own decode.
#[derive(Debug, PartialEq, Eq)]
pub struct Ports {
    /// F4: which chunks of HOME are replaced by another bank.
    pub bank_select: PortDecode,
    /// F5: selects a register of the AY.
    pub ay_select: PortDecode,
    /// F6: reads and writes the selected register.
    pub ay_data: PortDecode,
    /// FE: reads the keys and EAR, and writes the border, MIC and the beeper.
    pub keys_and_border: PortDecode,
    /// FF: the video mode, the interrupt inhibit, and the choice of DOCK or EXROM.
    pub control: PortDecode,
    /// 1F: reads the Kempston joystick.
    pub kempston: PortDecode,
}

impl Ports {
    /// Whether `port` is one of the SCLD's own, which are contended whatever their high byte.
    #[inline]
    pub fn is_always_contended(&self, port: u16) -> bool {
        self.keys_and_border.matches(port)
            || self.bank_select.matches(port)
            || self.control.matches(port)
    }
}

/// A device answers when the address lines in `mask` have the levels in `value`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PortDecode {
    pub mask: u16,
    pub value: u16,
}

impl PortDecode {
    /// The decode of a device that the model lacks. No port matches.
    const ABSENT: Self = Self { mask: 0, value: 1 };

    /// A port that answers whenever the address lines in `mask` are low.
    const fn low_lines(mask: u16) -> Self {
        Self { mask, value: 0 }
    }

    /// A port that is decoded on all of A0-A7.
    const fn low_byte(value: u16) -> Self {
        Self {
            mask: 0x00FF,
            value,
        }
    }

    #[inline]
    pub const fn matches(self, port: u16) -> bool {
        port & self.mask == self.value
    }
}

/// One of the 64 KB address spaces from which the CPU's memory is put together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bank {
    Home,
    Exrom,
    Dock,
}

impl Bank {
    pub fn name(self) -> &'static str {
        match self {
            Self::Home => "HOME",
            Self::Exrom => "EXROM",
            Self::Dock => "DOCK",
        }
    }
}
