package gpucc.backend.select;

import gpucc.backend.assembly.Line;
import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Bank;
import gpucc.backend.mir.Inst;
import gpucc.backend.mir.Slice;
import gpucc.ir.Instruction;
import gpucc.isa.Feature;
import gpucc.isa.Opcode;
import gpucc.isa.assembly.Parser;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Selects matrix instructions, with all operands in VGPRs; the allocator moves sums to AGPRs. C is
 * tied to D, since the hardware forwards a sum only from and to the same registers.
 */
final class MatrixOps {
  private static final String PARTIAL = " partial";

  private final Selection s;
  private final Map<String, gpucc.isa.Instruction> parsed = new HashMap<>();

  MatrixOps(Selection selection) {
    s = selection;
  }

  void select(Instruction call) {
    String text = call.assemblyText();
    gpucc.isa.Instruction written = parsed.computeIfAbsent(text, _ -> parse(call, text));
    Opcode opcode = written.opcode();
    boolean sparse = opcode.signature().accumulates();
    Words all = Words.of(call.operands().stream().skip(1).map(s::word).toArray(Arg[]::new));
    int sizeA = opcode.sources().get(0).registers(s.target);
    int sizeB = opcode.sources().get(1).registers(s.target);
    int size = opcode.results().getFirst().registers(s.target);
    if (all.size() != sizeA + sizeB + size + (sparse ? 1 : 0) || Words.count(call.type()) != size) {
      throw refusal(call, "its operands have other sizes on " + s.target.processor());
    }
    List<Arg> sources = new ArrayList<>();
    sources.add(s.emit.in(Bank.VECTOR, all.range(0, sizeA)));
    sources.add(s.emit.in(Bank.VECTOR, all.range(sizeA, sizeB)));
    if (sparse) sources.add(s.emit.vgpr(all.get(all.size() - 1)));
    Words addend = all.range(sizeA + sizeB, size);
    boolean isConstant =
        s.target.has(Feature.CONSTANT_ADDENDS) && !opcode.keepsPartOfResult() && isZero(addend);
    sources.add(isConstant ? Arg.Imm.ZERO : s.emit.in(Bank.VECTOR, addend));
    Slice result = s.emit.temp(Bank.VECTOR, size);
    Inst inst =
        Inst.of(opcode, result, sources.toArray(Inst.NONE)).with(written.modifiers()).crossLane();
    if (!isConstant) inst.tied();
    if (text.endsWith(PARTIAL)) inst.partial();
    s.emit.add(inst);
    s.function.frame().multiply(s.target, inst.sparedOperands().stream().mapToInt(Arg::size).sum());
    s.set(call, result);
  }

  private gpucc.isa.Instruction parse(Instruction call, String text) {
    try {
      return Parser.parseMatrix(text.replace(PARTIAL, ""), s.target);
    } catch (IllegalArgumentException e) {
      throw refusal(call, String.valueOf(e.getMessage()));
    }
  }

  private static RuntimeException refusal(Instruction call, String reason) {
    return call.error(
        "cannot compile matrix instruction '"
            + Line.mnemonicOf(call.assemblyText())
            + "': "
            + reason);
  }

  private static boolean isZero(Words words) {
    for (int i = 0; i < words.size(); i++) {
      if (!Alu.is(words.get(i), 0)) return false;
    }
    return true;
  }
}
