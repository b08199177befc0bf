//! The AY-3-8912's registers, which SOUND writes and STICK reads. It makes no sound.

/// The bits that each register keeps.
const MASKS: [u8; 16] = [
    0xFF, 0x0F, 0xFF, 0x0F, 0xFF, 0x0F, // tones
    0x1F, 0xFF, // noise and mixer
    0x1F, 0x1F, 0x1F, // levels
    0xFF, 0xFF, 0x0F, // envelope
    0xFF, 0xFF, // ports
];
const MIXER: usize = 7;
const PORT_A: usize = 14;
const PORT_B: usize = 15;
const PORT_A_IS_OUTPUT: u8 = 0x40;
const PORT_B_IS_OUTPUT: u8 = 0x80;
/// What a port reads while no switch pulls a line down.
const PULLED_UP: u8 = 0xFF;

#[derive(Clone, Default)]
pub struct Ay {
    registers: [u8; 16],
    selected: usize,
}

impl Ay {
    /// Keeps the low four bits, as Fuse does. A real chip is said to deselect instead.
    pub fn select(&mut self, register: u8) {
        self.selected = usize::from(register) % MASKS.len();
    }

    pub fn write(&mut self, value: u8) {
        self.registers[self.selected] = value & MASKS[self.selected];
    }

    pub fn read(&self) -> u8 {
        match self.selected {
            PORT_A if self.registers[MIXER] & PORT_A_IS_OUTPUT == 0 => PULLED_UP,
            PORT_B if self.registers[MIXER] & PORT_B_IS_OUTPUT == 0 => PULLED_UP,
            register => self.registers[register],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_back(ay: &mut Ay, register: u8, value: u8) -> u8 {
        ay.select(register);
        ay.write(value);
        ay.read()
    }

    #[test]
    fn a_register_keeps_only_its_own_bits() {
        let mut ay = Ay::default();
        let kept = [0, 1, 8, 17].map(|register| read_back(&mut ay, register, 0xFF));
        assert_eq!(kept, [0xFF, 0x0F, 0x1F, 0x0F]);
    }

    #[test]
    fn what_is_written_to_an_input_port_shows_once_it_is_an_output() {
        let mut ay = Ay::default();
        assert_eq!(read_back(&mut ay, 14, 0x5A), 0xFF);
        read_back(&mut ay, 7, PORT_A_IS_OUTPUT);
        ay.select(14);
        assert_eq!(ay.read(), 0x5A);
    }
}
