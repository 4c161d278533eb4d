package gpucc.isa.assembly;

import gpucc.isa.Family;
import gpucc.isa.Opcode;
import gpucc.isa.Target;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds an opcode by the name that any family has for it. */
final class Mnemonics {
  private static final Map<String, List<Opcode>> BY_NAME = new HashMap<>();

  static {
    for (Opcode opcode : Opcode.values()) {
      for (Family family : Family.values()) {
        List<Opcode> named =
            BY_NAME.computeIfAbsent(opcode.mnemonic(family), _ -> new ArrayList<>(1));
        if (!named.contains(opcode)) named.add(opcode);
      }
    }
  }

  private Mnemonics() {}

  /** Where families mean different things by a name, the target's meaning wins. */
  static Opcode find(String name, Target target) {
    List<Opcode> named = BY_NAME.get(name);
    if (named == null) throw new IllegalArgumentException("gpucc does not know this instruction");
    List<Opcode> present = named.stream().filter(target::has).toList();
    if (present.isEmpty()) throw new IllegalArgumentException(target.processor() + " lacks it");
    return present.stream()
        .filter(opcode -> opcode.mnemonic(target.family()).equals(name))
        .findFirst()
        .orElse(present.getFirst());
  }
}
