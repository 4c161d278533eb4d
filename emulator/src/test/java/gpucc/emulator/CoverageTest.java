package gpucc.emulator;

import static org.junit.jupiter.api.Assertions.assertEquals;

import gpucc.emulator.decode.Located;
import gpucc.emulator.decode.Steps;
import gpucc.isa.Format;
import gpucc.isa.Instruction;
import gpucc.isa.Modifiers;
import gpucc.isa.Opcode;
import gpucc.isa.Operand;
import gpucc.isa.OperandType;
import gpucc.isa.Processor;
import gpucc.isa.Register;
import gpucc.isa.Target;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** A row added to the instruction table needs a meaning in the emulator. */
class CoverageTest {
  @Test
  void everyOpcodeHasAStep() {
    Map<Opcode, String> missing = new TreeMap<>();
    Target target = Target.of(Processor.GFX942);
    for (Opcode opcode : Opcode.values()) {
      if (opcode == Opcode.S_CODE_END) continue; // Reaching it is a fault.
      try {
        Target own = opcode.format().isMatrix() ? targetOf(opcode) : target;
        Steps.of(new Located(0, 4, example(opcode, own), own), own);
      } catch (RuntimeException e) {
        missing.put(opcode, e.toString());
      }
    }
    assertEquals(Map.of(), missing);
  }

  private static Target targetOf(Opcode matrix) {
    Processor processor =
        Arrays.stream(Processor.values())
            .filter(it -> matrix.number(it.family()) >= 0)
            .findFirst()
            .orElseThrow();
    return Target.of(processor).withWaveSize(matrix.format() == Format.WMMA ? 32 : 64);
  }

  private static Instruction example(Opcode opcode, Target target) {
    Format format = opcode.format();
    String name = opcode.name();
    boolean scalar = format.isSalu() || format == Format.SMEM || name.startsWith("V_S_");
    List<Operand> results = new ArrayList<>();
    for (OperandType type : opcode.results()) {
      results.add(operand(type, scalar || name.startsWith("V_READ"), target));
    }
    List<Operand> sources = new ArrayList<>();
    for (OperandType type : opcode.sources()) {
      int index = sources.size();
      boolean base = format.isVectorMemory() && index == 1 || format == Format.MUBUF && index == 2;
      boolean selector = name.contains("LANE") && index > 0 || name.startsWith("V_WRITELANE");
      sources.add(operand(type, scalar || base || selector, target));
    }
    return new Instruction(opcode, results, sources, Modifiers.NONE);
  }

  private static Operand operand(OperandType type, boolean scalar, Target target) {
    if (type == OperandType.IMM16 || type == OperandType.IMM32 || type == OperandType.LABEL) {
      return Operand.constant(1);
    }
    int count = type.registers(target);
    return scalar || type == OperandType.MASK ? Register.sgpr(0, count) : Register.vgpr(0, count);
  }
}
