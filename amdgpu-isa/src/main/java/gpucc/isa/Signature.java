package gpucc.isa;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What an instruction writes and reads. The table spells it {@code results = sources}: operand
 * types, and the names of registers that are used without being operands. That vector instructions
 * read {@code exec} goes without saying.
 *
 * @param accumulates the result register is also read, or partly kept ({@code acc} in the table)
 * @param transcendental it runs on the transcendental unit ({@code trans} in the table)
 * @param matrix what a matrix instruction multiplies (after a semicolon in the table)
 */
public record Signature(
    List<OperandType> results,
    List<OperandType> sources,
    List<Register> implicitResults,
    List<Register> implicitSources,
    boolean accumulates,
    boolean transcendental,
    @Nullable Matrix matrix) {

  static Signature parse(String text) {
    List<OperandType> results = new ArrayList<>();
    List<OperandType> sources = new ArrayList<>();
    List<Register> implicitResults = new ArrayList<>();
    List<Register> implicitSources = new ArrayList<>();
    boolean accumulates = false;
    boolean transcendental = false;
    List<OperandType> explicit = results;
    List<Register> implicit = implicitResults;
    int semicolon = text.indexOf(';');
    for (String word : (semicolon < 0 ? text : text.substring(0, semicolon)).split(" ", -1)) {
      switch (word) {
        case "=" -> {
          explicit = sources;
          implicit = implicitSources;
        }
        case "scc" -> implicit.add(Register.SCC);
        case "vcc" -> implicit.add(Register.VCC);
        case "exec" -> implicit.add(Register.EXEC);
        case "m0" -> implicit.add(Register.M0);
        case "acc" -> accumulates = true;
        case "trans" -> transcendental = true;
        default -> explicit.add(OperandType.valueOf(word.toUpperCase(Locale.ROOT)));
      }
    }
    return new Signature(
        List.copyOf(results),
        List.copyOf(sources),
        List.copyOf(implicitResults),
        List.copyOf(implicitSources),
        accumulates,
        transcendental,
        semicolon < 0 ? null : Matrix.parse(text.substring(semicolon + 2)));
  }

  public boolean writesScc() {
    return mentions(implicitResults, Register.SCC);
  }

  public boolean readsScc() {
    return mentions(implicitSources, Register.SCC);
  }

  public boolean writesExec() {
    return mentions(implicitResults, Register.EXEC);
  }

  private static boolean mentions(List<Register> registers, Register wanted) {
    for (Register register : registers) {
      if (register.overlaps(wanted)) return true;
    }
    return false;
  }
}
