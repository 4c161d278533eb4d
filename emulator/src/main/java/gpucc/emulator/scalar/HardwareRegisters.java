package gpucc.emulator.scalar;

import gpucc.emulator.wave.Step;
import gpucc.emulator.wave.Wave;
import gpucc.emulator.wave.WaveFault;
import gpucc.isa.Instruction;
import org.jspecify.annotations.Nullable;

/** {@code s_getreg}, {@code s_setreg}, and the instructions that set one field of MODE or m0. */
final class HardwareRegisters {
  private static final int MODE = 1;
  private static final int FLAT_SCRATCH_LOW = 20;
  private static final int FLAT_SCRATCH_HIGH = 21;
  private static final int SHADER_CYCLES = 29;
  private static final int SHADER_CYCLES_HIGH = 30;

  /** Some bits of a hardware register. */
  private record Field(int register, int offset, int width) {
    static Field decode(int immediate) {
      return new Field(immediate & 63, (immediate >> 6) & 31, ((immediate >> 11) & 31) + 1);
    }

    int mask() {
      return -1 >>> (32 - width) << offset;
    }

    int insert(int into, long value) {
      return (into & ~mask()) | (((int) value << offset) & mask());
    }
  }

  private HardwareRegisters() {}

  static @Nullable Step step(Instruction instruction, String name) {
    return switch (name) {
      case "S_GETREG_B32" -> {
        Field field = Field.decode(instruction.immediate());
        int result = ScalarSource.slotOfResult(instruction.result(0));
        yield wave ->
            wave.sgprs[result] = (read(wave, field.register) & field.mask()) >>> field.offset;
      }
      case "S_SETREG_B32", "S_SETREG_IMM32_B32" ->
          write(Field.decode(instruction.immediate()), instruction);
      case "S_ROUND_MODE" -> write(new Field(MODE, 0, 4), instruction);
      case "S_DENORM_MODE" -> write(new Field(MODE, 4, 4), instruction);
      case "S_SET_GPR_IDX_ON" -> {
        ScalarSource index = ScalarSource.of(instruction.source(0));
        int operands = instruction.immediate();
        yield wave -> {
          setInM0(wave, 0, 8, index.read(wave));
          setInM0(wave, 12, 4, operands);
          wave.mode |= Wave.INDEXING_MODE;
        };
      }
      case "S_SET_GPR_IDX_IDX" -> {
        ScalarSource index = ScalarSource.of(instruction.source(0));
        yield wave -> setInM0(wave, 0, 8, index.read(wave));
      }
      case "S_SET_GPR_IDX_MODE" -> wave -> setInM0(wave, 12, 4, instruction.immediate());
      case "S_SET_GPR_IDX_OFF" -> wave -> wave.mode &= ~Wave.INDEXING_MODE;
      default -> null;
    };
  }

  private static void setInM0(Wave wave, int offset, int width, long value) {
    wave.sgprs[Wave.M0] = new Field(0, offset, width).insert(wave.sgprs[Wave.M0], value);
  }

  /** The registers that identify the hardware, or hold trap state, read as zero. */
  private static int read(Wave wave, int register) {
    return switch (register) {
      case MODE -> wave.mode;
      case FLAT_SCRATCH_LOW, FLAT_SCRATCH_HIGH ->
          wave.sgprs[Wave.FLAT_SCRATCH + register - FLAT_SCRATCH_LOW];
      case SHADER_CYCLES, SHADER_CYCLES_HIGH -> {
        wave.hadEffect = true;
        yield (int) (System.nanoTime() >>> (32 * (register - SHADER_CYCLES)));
      }
      default -> 0;
    };
  }

  private static Step write(Field field, Instruction instruction) {
    ScalarSource source = ScalarSource.of(instruction.source(0));
    if (field.register == MODE) {
      return wave -> wave.mode = field.insert(wave.mode, source.read(wave));
    }
    if (field.register != FLAT_SCRATCH_LOW && field.register != FLAT_SCRATCH_HIGH) {
      throw WaveFault.illegal("the emulator cannot write hardware register " + field.register);
    }
    int slot = Wave.FLAT_SCRATCH + field.register - FLAT_SCRATCH_LOW;
    return wave -> wave.sgprs[slot] = field.insert(wave.sgprs[slot], source.read(wave));
  }
}
