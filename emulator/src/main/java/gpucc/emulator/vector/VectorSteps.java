package gpucc.emulator.vector;

import gpucc.emulator.lanes.Lane32;
import gpucc.emulator.lanes.Lane64;
import gpucc.emulator.lanes.Lanes;
import gpucc.emulator.lanes.SignallingNans;
import gpucc.emulator.scalar.ScalarSource;
import gpucc.emulator.vector.CompoundSteps.ByIeeeMode;
import gpucc.emulator.vector.CompoundSteps.Copy;
import gpucc.emulator.vector.CompoundSteps.Sequence;
import gpucc.emulator.wave.Step;
import gpucc.emulator.wave.Wave;
import gpucc.emulator.wave.WaveFault;
import gpucc.isa.Dpp;
import gpucc.isa.Instruction;
import gpucc.isa.Modifiers;
import gpucc.isa.Operand;
import gpucc.isa.OperandType;
import gpucc.isa.Register;
import gpucc.isa.Sdwa;
import gpucc.isa.Target;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the steps of vector ALU instructions. */
public final class VectorSteps {
  private VectorSteps() {}

  /** The step of an instruction, or null if the emulator does not know it. */
  public static @Nullable Step of(Instruction instruction, Target target) {
    Modifiers modifiers = instruction.modifiers();
    Instruction second = modifiers.dual();
    if (second != null) return dual(instruction.with(modifiers.withDual(null)), second, target);
    Dpp dpp = modifiers.dpp();
    if (dpp != null) return new DppStep(instruction, dpp, target);
    Operands operands = new Operands(instruction, target);

    if (operands.name.startsWith("CMP")) return CompareStep.of(operands);
    if (operands.name.startsWith("S_")) return scalarTranscendental(operands);
    Step special = operands.isPacked() ? null : MoveSteps.of(operands);
    if (special == null) special = MaskSteps.of(operands);
    if (special != null) return special;
    Step plain = arithmetic(operands, operation(operands), Lanes.wide(operands.name));
    Step ieee =
        arithmetic(
            operands, SignallingNans.narrow(operands.name), SignallingNans.wide(operands.name));
    if (plain == null || ieee == null) return plain;
    return new ByIeeeMode(plain, ieee);
  }

  /**
   * The step that applies whichever of the two operations suits the operands, if that one exists.
   */
  private static @Nullable Step arithmetic(
      Operands operands, @Nullable Lane32 narrow, @Nullable Lane64 wide) {
    if (operands.isPacked()) return narrow == null ? null : packed(operands, narrow);
    if (operands.hasWideOperand()) return wide == null ? null : new WideStep(operands, wide);
    return narrow == null ? null : narrow(operands, narrow);
  }

  static Step required(Instruction instruction, Target target) {
    Step step = of(instruction, target);
    if (step == null) throw WaveFault.illegal("the emulator cannot execute this instruction");
    return step;
  }

  static boolean isVector(Operand operand) {
    return operand instanceof Register register && !register.isScalar();
  }

  private static @Nullable Lane32 operation(Operands operands) {
    Modifiers modifiers = operands.instruction.modifiers();
    Lane32 configured = Lanes.configured(operands.name, modifiers, operands.target.family());
    if (configured != null) return configured;
    // Conversions to integers saturate anyway.
    boolean saturating =
        modifiers.clamp() && !operands.resultType().isFloat() && !operands.type(0).isFloat();
    return saturating ? Lanes.saturating(operands.name) : Lanes.narrow(operands.name);
  }

  private static Step narrow(Operands operands, Lane32 operation) {
    String name = operands.name;
    boolean mixed = name.contains("_MIX");
    Row[] sources = new Row[3];
    int floats = 0;
    for (int i = 0; i < 3; i++) {
      sources[i] = mixed ? operands.mixed(i) : operands.low(i);
      if (operands.type(i) == OperandType.F32) floats |= 1 << i;
    }
    if (mixed) floats &= ~operands.instruction.modifiers().opSelHigh();
    if (name.startsWith("MBCNT")) sources[2] = lanesBelow(operands, name.contains("_HI_"));
    Destination result =
        mixed && name.endsWith("F16")
            ? operands.destination(
                Wave.indexOf(operands.instruction.result(0)),
                OperandType.F16,
                name.contains("MIXHI") ? Sdwa.Select.WORD_1 : Sdwa.Select.WORD_0,
                Sdwa.Unused.PRESERVE)
            : operands.destination();
    return new NarrowStep(name, operation, sources, floats, result);
  }

  private static Row lanesBelow(Operands operands, boolean high) {
    int[] masks = new int[operands.target.waveSize()];
    for (int i = 0; i < masks.length; i++) masks[i] = (int) (((1L << i) - 1) >>> (high ? 32 : 0));
    return new Row(masks, 4);
  }

  /** The low result waits in a spare register until the high one has read its sources. */
  private static Step packed(Operands operands, Lane32 operation) {
    int result = Wave.indexOf(operands.instruction.result(0));
    boolean floats = operands.resultType() == OperandType.PK_F32;
    Step low = packedHalf(operands, operation, false, Wave.SPARE_VGPR);
    Step high = packedHalf(operands, operation, true, floats ? result + 1 : Wave.SPARE_VGPR);
    return new Sequence(new Sequence(low, high), new Copy(Wave.SPARE_VGPR, result, 1));
  }

  private static Step packedHalf(Operands operands, Lane32 operation, boolean high, int register) {
    Row[] sources = new Row[3];
    for (int i = 0; i < 3; i++) sources[i] = operands.packed(i, high);
    OperandType type =
        operands.resultType() == OperandType.PK_F16 ? OperandType.F16 : OperandType.B16;
    Sdwa.Select select = high ? Sdwa.Select.WORD_1 : Sdwa.Select.WORD_0;
    if (operands.resultType() == OperandType.PK_F32) {
      type = operands.name.endsWith("F32") ? OperandType.F32 : OperandType.B32;
      select = Sdwa.Select.DWORD;
    }
    if (operands.name.equals("MOV_B32")) {
      // Each result has a source of its own, and op_sel picks the word of both.
      sources[0] = operands.packed(high ? 1 : 0, false);
    }
    Destination result = operands.destination(register, type, select, Sdwa.Unused.PRESERVE);
    return new NarrowStep(
        operands.name, operation, sources, type == OperandType.F32 ? 7 : 0, result);
  }

  /** Both halves of a VOPD pair read before either writes, so the first writes a spare register. */
  private static Step dual(Instruction first, Instruction second, Target target) {
    Register result = (Register) first.result(0);
    List<Operand> spare = List.of(Register.vgpr(Wave.SPARE_VGPR, result.count()));
    Step y = required(second, target);
    boolean conflict = false;
    for (Operand source : second.sources()) {
      conflict |= source instanceof Register register && register.overlaps(result);
    }
    if (!conflict) return new Sequence(required(first, target), y);
    Step x =
        required(
            new Instruction(first.opcode(), spare, first.sources(), first.modifiers()), target);
    Step keepOld = new Copy(result.index(), Wave.SPARE_VGPR, result.count());
    Step deliver = new Copy(Wave.SPARE_VGPR, result.index(), result.count());
    return new Sequence(new Sequence(keepOld, x), new Sequence(y, deliver));
  }

  /** gfx12's {@code v_s_rcp_f32} and the like: scalar operands, whatever {@code exec} is. */
  private static @Nullable Step scalarTranscendental(Operands operands) {
    Lane32 operation = Lanes.narrow(operands.name.substring("S_".length()));
    if (operation == null) return null;
    Row source = operands.low(0);
    int result = ScalarSource.slotOfResult(operands.instruction.result(0));
    Destination spare =
        operands.destination(
            Wave.SPARE_VGPR,
            operands.resultType(),
            operands.resultType().isHalf() ? Sdwa.Select.WORD_0 : Sdwa.Select.DWORD,
            Sdwa.Unused.PAD);
    return wave -> {
      spare.low(wave)[0] = operation.apply(source.read(wave)[0], 0, 0);
      spare.commit(wave, 1);
      wave.sgprs[result] = wave.vgprs[Wave.SPARE_VGPR][0];
    };
  }
}
