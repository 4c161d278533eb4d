package gpucc.ir.link;

import gpucc.ir.Block;
import gpucc.ir.CompileException;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.Global;
import gpucc.ir.GlobalVariable;
import gpucc.ir.Instruction;
import gpucc.ir.Linkage;
import gpucc.ir.Module;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Joins modules into one. Of symbols with one name, a strong definition beats a weak one, and that
 * a declaration; among equals the first wins. Local symbols are renamed where they clash.
 */
public final class Linker {
  private static final int STRONG = 3;

  private final Map<String, Global> winners = new HashMap<>();
  private final Map<Global, Global> replacements = new HashMap<>();

  private Linker() {}

  /**
   * Takes the symbols out of the modules, which are of no use afterwards.
   *
   * @throws CompileException if a symbol is defined twice, or used as something that it is not
   */
  public static Module link(List<Module> modules) {
    Linker linker = new Linker();
    for (Module module : modules) {
      for (Global global : module.globals()) {
        if (!global.linkage().isLocal()) linker.offer(global);
      }
    }
    Module linked = new Module(modules.getFirst().sourceName(), modules.getFirst().triple());
    for (Module module : modules) {
      for (Global global : module.globals()) linker.adopt(global, module, linked);
    }
    for (Global global : linked.globals()) linker.redirect(global);
    Set<Global> used = new LinkedHashSet<>();
    for (Module module : modules) {
      for (Global global : module.compilerUsed()) used.add(linker.resolved(global));
      for (Module.Constructor constructor : module.constructors()) {
        linked
            .constructors()
            .add(
                new Module.Constructor(
                    constructor.priority(), (Function) linker.resolved(constructor.function())));
      }
      for (var entry : module.metadata().entrySet()) {
        linked
            .metadata()
            .computeIfAbsent(entry.getKey(), name -> new ArrayList<>())
            .addAll(entry.getValue());
      }
    }
    linked.compilerUsed().addAll(used);
    return linked;
  }

  private static int strength(Global global) {
    if (global.isDeclaration()) return 0;
    if (global.linkage() == Linkage.EXTERNAL) return STRONG;
    return global.linkage().isDiscardable() ? 1 : 2;
  }

  private void offer(Global global) {
    Global rival = winners.putIfAbsent(global.name(), global);
    if (rival == null) return;
    if (strength(global) == STRONG && strength(rival) == STRONG) {
      throw error(global, "is defined more than once");
    }
    if ((global instanceof Function) != (rival instanceof Function)
        || !global.type().equals(rival.type())) {
      throw error(global, "is declared differently in another file");
    }
    // Dynamic LDS is declared everywhere and defined nowhere, and needs the strictest alignment.
    int alignment = Math.max(global.alignment(), rival.alignment());
    if (strength(global) > strength(rival)) winners.put(global.name(), global);
    global.setAlignment(alignment);
    rival.setAlignment(alignment);
  }

  private static CompileException error(Global global, String problem) {
    return new CompileException(
        global.location(), "device symbol '" + global.name() + "' " + problem);
  }

  private void adopt(Global global, Module source, Module linked) {
    if (global.linkage().isLocal()) {
      String name = global.name();
      for (int n = linked.globalCount(); isTaken(name, global, source, linked); n++) {
        name = global.name() + "." + n;
      }
      source.rename(global, name);
      linked.add(global);
    } else if (winners.get(global.name()) != global) {
      replacements.put(global, winners.getOrDefault(global.name(), global));
    } else {
      linked.add(global);
    }
  }

  private boolean isTaken(String name, Global global, Module source, Module linked) {
    return winners.containsKey(name)
        || linked.global(name) != null
        || (!name.equals(global.name()) && source.global(name) != null);
  }

  private Global resolved(Global global) {
    return replacements.getOrDefault(global, global);
  }

  private void redirect(Global global) {
    if (global instanceof GlobalVariable variable) {
      Constant initializer = variable.initializer();
      if (initializer != null) {
        variable.setInitializer(redirected(initializer));
      }
      return;
    }
    for (Block block : ((Function) global).blocks()) {
      for (Instruction i : block) {
        for (int n = 0; n < i.operandCount(); n++) {
          if (i.operand(n) instanceof Constant constant) i.setOperand(n, redirected(constant));
        }
        Function callee = i.calledFunction();
        if (callee != null && !callee.accepts(i)) {
          throw i.error(
              "device function '"
                  + callee.name()
                  + "' is defined with other types in another file");
        }
      }
    }
  }

  private Constant redirected(Constant constant) {
    if (constant instanceof Global global) return resolved(global);
    if (constant instanceof Constant.Address address && address.base() != null) {
      return Constant.address(address.type(), resolved(address.base()), address.offset());
    }
    if (!(constant instanceof Constant.Aggregate aggregate)) return constant;
    List<Constant> members = new ArrayList<>();
    for (Constant member : aggregate.members()) members.add(redirected(member));
    return Constant.aggregate(constant.type(), members);
  }
}
