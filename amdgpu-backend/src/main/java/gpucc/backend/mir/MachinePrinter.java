package gpucc.backend.mir;

import gpucc.isa.Modifiers;
import java.util.List;
import java.util.Locale;

/** Prints machine IR, for {@code --stop-after} and {@code --print-after}. */
public final class MachinePrinter {
  private MachinePrinter() {}

  public static String print(MachineFunction function) {
    StringBuilder out = new StringBuilder("name: ").append(function.name()).append('\n');
    for (MachineBlock block : function.blocks()) {
      out.append(block).append(':');
      out.append(" ; logical ").append(block.logicalSuccessors());
      if (function.isLinearized()) out.append(" linear ").append(block.linearSuccessors());
      out.append('\n');
      for (MachinePhi phi : block.phis()) {
        out.append("  ").append(phi.result()).append(" = phi ").append(phi.inputs()).append('\n');
      }
      for (Inst inst : block.insts()) out.append("  ").append(print(inst)).append('\n');
    }
    return out.toString();
  }

  public static String print(Inst inst) {
    StringBuilder out = new StringBuilder();
    if (inst.results().length > 0) append(out, inst.results()).append(" = ");
    Enum<?> name = inst.kind() == Inst.Kind.HARDWARE ? inst.opcode() : inst.kind();
    out.append(name.name().toLowerCase(Locale.ROOT));
    if (inst.symbol() != null) out.append(" @").append(inst.symbol());
    if (inst.sources().length > 0) append(out.append(' '), inst.sources());
    Modifiers modifiers = inst.modifiers();
    List<String> names = List.of(" offset:", " offset1:", " neg:", " abs:", " flags:");
    int[] values = {
      modifiers.offset(), modifiers.offset1(), modifiers.neg(), modifiers.abs(), modifiers.flags()
    };
    for (int i = 0; i < values.length; i++) {
      if (values[i] != 0) out.append(names.get(i)).append(values[i]);
    }
    if (inst.memory() != null) out.append(" :: ").append(inst.memory());
    return out.toString();
  }

  private static StringBuilder append(StringBuilder out, Arg[] args) {
    for (int i = 0; i < args.length; i++) out.append(i == 0 ? "" : ", ").append(args[i]);
    return out;
  }
}
