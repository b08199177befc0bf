//! The part of a machine that snapshot files hold.

use super::devices::Devices;
use super::devices::ulaplus::UlaPlus;
use super::drive::Drive;
use super::scld::palette::PaletteRegisters;
use super::szx_block::DeviceBlock;
use super::{AddOn, Chunk, Deck, Machine, Model, Registers, Rom, TStates};

pub const RAM_SIZE: usize = 0x10000 - Rom::HOME_SIZE;

#[derive(Clone, Default)]
pub struct State {
    pub registers: Registers,
    /// The last instruction was EI, so an interrupt must wait.
    pub is_after_ei: bool,
    /// The time since the frame began.
    pub time: TStates,
    /// The last values written to ports FE, F4 and FF.
    pub border_and_sound: u8,
    pub switched_chunks: u8,
    pub control: u8,
    pub ay_selected: u8,
    pub ay_registers: [u8; 16],
    /// The other devices, which only SZX files hold.
    pub device_blocks: Vec<DeviceBlock>,
    /// The HOME bank from address 4000.
    pub ram: Vec<u8>,
    /// The chunks of the DOCK and EXROM banks that a cartridge fills.
    pub cartridge: Vec<Chunk>,
    pub details: Option<Details>,
    pub drive: Option<Drive>,
}

/// State that other emulators' snapshots do not hold.
#[derive(Clone)]
pub struct Details {
    pub frames: u64,
    /// The last instruction's page and opcode, which SCF and CCF depend on.
    pub last_opcode: [u8; 2],
    /// The counters of the AY's generators.
    pub ay_phases: [u32; 10],
    /// A bit for each chunk of HOME that is RAM.
    pub home_ram_chunks: u8,
    pub deck: Deck,
}

impl Registers {
    /// AF, BC, DE and HL; their alternates; and IX, IY, SP and PC.
    pub fn pairs(&self) -> [[u16; 4]; 3] {
        let main = [self.af, self.bc, self.de, self.hl];
        [main, self.alternates, [self.ix, self.iy, self.sp, self.pc]]
    }

    /// These registers with other pairs, in the order of [`Self::pairs`].
    pub fn with_pairs(mut self, [main, alternates, pointers]: [[u16; 4]; 3]) -> Self {
        [self.af, self.bc, self.de, self.hl] = main;
        self.alternates = alternates;
        [self.ix, self.iy, self.sp, self.pc] = pointers;
        self
    }
}

impl State {
    fn devices(&self) -> Devices {
        let mut devices = Devices::default();
        devices.restore(&self.device_blocks);
        devices
    }

    pub fn has(&self, add_on: AddOn) -> bool {
        self.devices().has(add_on)
    }

    /// The registers of ULAplus, while it is on.
    pub fn palette(&self) -> Option<[u8; PaletteRegisters::COLOURS]> {
        self.devices().ulaplus?.colours_in_use()
    }

    /// For a state that has no block of ULAplus yet.
    pub fn turn_palette_on(&mut self, colours: [u8; PaletteRegisters::COLOURS]) {
        let devices = Devices {
            ulaplus: Some(UlaPlus::showing(colours)),
            ..Devices::default()
        };
        self.device_blocks.extend(devices.blocks());
    }

    /// For a file that tells of an add-on, but has no block for it.
    pub fn attach(&mut self, add_on: AddOn) {
        if !self.has(add_on) {
            let mut devices = Devices::default();
            devices.attach(add_on, true, &Model::TS2068);
            self.device_blocks.extend(devices.blocks());
        }
    }
}

impl Machine {
    /// Also returns the ROM as it now is, since a cartridge may have replaced parts of it.
    pub fn state(&self) -> (State, Rom) {
        let (board, devices) = (&self.board, &self.board.devices);
        let (ay_selected, ay_registers, ay_phases) = devices.ay.chip.state();
        let state = State {
            registers: self.cpu.registers(),
            is_after_ei: self.cpu.is_after_ei(),
            time: board.now(),
            border_and_sound: devices.scld.border_and_sound(),
            switched_chunks: board.memory.switched_chunks(),
            control: devices.scld.control(),
            ay_selected,
            ay_registers,
            device_blocks: devices.blocks(),
            ram: board.memory.home_ram().into_owned(),
            cartridge: board.memory.cartridge(),
            details: Some(Details {
                frames: self.frames(),
                last_opcode: self.cpu.last_opcode(),
                ay_phases,
                home_ram_chunks: board.memory.home_ram_chunks(),
                deck: self.deck().clone(),
            }),
            drive: self.drive.clone(),
        };
        (state, board.memory.rom())
    }

    /// Call this on a machine that has just been switched on.
    pub fn restore(&mut self, state: &State) {
        self.insert_cartridge(&state.cartridge);
        self.board.devices.restore(&state.device_blocks);
        self.drive.clone_from(&state.drive);
        let details = state.details.as_ref();
        self.cpu.restore(
            &state.registers,
            state.is_after_ei,
            details.map(|details| details.last_opcode),
        );
        let board = &mut self.board;
        board
            .memory
            .restore_home(&state.ram, details.map(|details| details.home_ram_chunks));
        let model = board.model();
        for (port, value) in [
            (model.ports.bank_select, state.switched_chunks),
            (model.ports.control, state.control),
            (model.ports.keys_and_border, state.border_and_sound),
        ] {
            board.poke_port(port.value, value);
        }
        if model.has_ay() {
            board.devices.ay.chip.restore(
                state.ay_selected,
                state.ay_registers,
                details.map(|details| details.ay_phases),
            );
        }
        board.start_frame();
        let now = state.time % model.frame_t_states;
        board.set_now(now);
        if let Some(details) = details {
            board.frames = details.frames;
            let deck = self.deck_mut();
            deck.clone_from(&details.deck);
            deck.set_time(now);
        }
    }
}
