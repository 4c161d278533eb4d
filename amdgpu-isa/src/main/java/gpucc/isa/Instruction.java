package gpucc.isa;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A physical instruction. Its operands follow {@link Opcode#results} and {@link Opcode#sources}, in
 * the order that {@link Format} describes; a vector memory atomic that returns nothing has no
 * result. The encoder picks the shortest encoding that holds the operands and modifiers.
 */
public record Instruction(
    Opcode opcode,
    List<Operand> results,
    List<Operand> sources,
    Modifiers modifiers,
    @Nullable SourceLine line) {

  public Instruction(
      Opcode opcode, List<Operand> results, List<Operand> sources, Modifiers modifiers) {
    this(opcode, results, sources, modifiers, null);
  }

  /** An instruction without modifiers: the results, then the sources. */
  public static Instruction of(Opcode opcode, Operand... operands) {
    List<Operand> all = List.of(operands);
    int results = all.size() - opcode.sources().size();
    return new Instruction(
        opcode,
        List.copyOf(all.subList(0, results)),
        List.copyOf(all.subList(results, all.size())),
        Modifiers.NONE);
  }

  /** An instruction whose only operand is an immediate, such as {@code s_nop}. */
  public static Instruction of(Opcode opcode, int immediate) {
    return of(opcode, Operand.constant(immediate));
  }

  public Instruction with(Modifiers changed) {
    return new Instruction(opcode, results, sources, changed, line);
  }

  public Instruction at(@Nullable SourceLine where) {
    return new Instruction(opcode, results, sources, modifiers, where);
  }

  public Operand result(int index) {
    return results.get(index);
  }

  public Operand source(int index) {
    return sources.get(index);
  }

  /** A matrix instruction's C, which with a sparse A is its result. */
  public Operand addend() {
    return opcode.signature().accumulates() ? result(0) : source(2);
  }

  /** The value of the last source, which must be a constant. */
  public int immediate() {
    return (int) ((Operand.Constant) sources.getLast()).bits();
  }
}
