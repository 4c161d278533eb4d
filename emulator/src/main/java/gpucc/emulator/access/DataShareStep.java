package gpucc.emulator.access;

import static gpucc.emulator.access.Transfer.NO_REGISTER;

import gpucc.emulator.fusion.Fusable;
import gpucc.emulator.fusion.LaneCode;
import gpucc.emulator.fusion.Value;
import gpucc.emulator.wave.AccessKind;
import gpucc.emulator.wave.Wave;
import gpucc.emulator.wave.WaveFault;
import gpucc.isa.Feature;
import gpucc.isa.Instruction;
import gpucc.isa.Register;
import gpucc.isa.Target;
import org.jspecify.annotations.Nullable;

/** A DS instruction that accesses LDS, at one address or at two. */
final class DataShareStep implements Fusable {
  private static final int LARGEST_LIMIT = 0x10000;

  private final int addressRegister;
  private final Transfer first;
  private final @Nullable Transfer second;
  private final int firstOffset;
  private final int secondOffset;
  private final boolean limitedByM0;
  private final boolean overwritesAddress;
  private final LdsSpace space;

  DataShareStep(Instruction instruction, Target target, long address) {
    String name = instruction.opcode().name();
    addressRegister = Wave.indexOf(instruction.source(0));
    limitedByM0 = target.has(Feature.LDS_NEEDS_M0);
    space = new LdsSpace(target);
    boolean read = name.startsWith("DS_READ");
    overwritesAddress =
        read && ((Register) instruction.result(0)).overlaps((Register) instruction.source(0));
    AccessKind kind = read ? AccessKind.READ : AccessKind.WRITE;
    Register data = (Register) (read ? instruction.result(0) : instruction.source(1));
    int scale = 1;
    if (instruction.opcode().hasTwoOffsets()) {
      int words = read ? data.count() / 2 : data.count();
      Register other =
          read
              ? new Register(data.file(), data.index() + words, words)
              : (Register) instruction.source(2);
      first =
          Transfers.plain(kind, name, new Register(data.file(), data.index(), words), target, 0);
      second = Transfers.plain(kind, name, other, target, 0);
      scale = 4 * words * (name.contains("ST64") ? 64 : 1);
    } else {
      boolean plain = read || name.startsWith("DS_WRITE");
      first =
          plain
              ? Transfers.plain(kind, name, data, target, 0)
              : atomic(instruction, target, address);
      second = null;
    }
    firstOffset = scale * instruction.modifiers().offset();
    secondOffset = scale * instruction.modifiers().offset1();
  }

  /** {@code ds_cmpst} takes the comparand first, and gfx11's {@code ds_cmpstore} second. */
  private static Transfer atomic(Instruction instruction, Target target, long address) {
    String name = instruction.opcode().name().substring("DS_".length()).replace("_RTN", "");
    int words = ((Register) instruction.source(1)).count();
    int first = Wave.indexOf(instruction.source(1));
    int second =
        instruction.sources().size() == 3 ? Wave.indexOf(instruction.source(2)) : NO_REGISTER;
    return name.startsWith("CMPST_")
        ? Transfers.atomic(instruction, name, words, second, first, target, address)
        : Transfers.atomic(instruction, name, words, first, second, target, address);
  }

  @Override
  public void run(Wave wave) {
    long lanes = wave.exec();
    if (lanes == 0) return;
    if (limitedByM0) requireLimit(wave);
    wave.hadEffect |= first.kind() == AccessKind.WRITE;
    int[] base = wave.vgprs[addressRegister];
    if (overwritesAddress) {
      System.arraycopy(base, 0, wave.workspace.rows[0], 0, base.length);
      base = wave.workspace.rows[0];
    }
    space.transfer(wave, first, lanes, base, firstOffset);
    if (second != null) space.transfer(wave, second, lanes, base, secondOffset);
  }

  @Override
  public void describe(LaneCode code) {
    if (limitedByM0) {
      code.once(
          (wave, _, _) -> {
            requireLimit(wave);
            return 0;
          });
    }
    code.noteAccess(LaneCode.Memory.LDS, first.kind() != AccessKind.READ);
    Value base = code.vgpr(addressRegister);
    int alignment = space.alignment(first);
    FusedTransfers.lds(code, first, base, firstOffset, alignment);
    if (second != null) FusedTransfers.lds(code, second, base, secondOffset, alignment);
  }

  private static void requireLimit(Wave wave) {
    int limit = wave.sgprs[Wave.M0];
    if (limit != -1 && (limit < wave.group.lds.size || limit > LARGEST_LIMIT)) {
      throw WaveFault.illegal("m0 limits LDS access on this target, and is not set to -1");
    }
  }
}
