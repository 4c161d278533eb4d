package gpucc.driver.jit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import gpucc.driver.job.DriverMessage;
import gpucc.driver.job.Failure;
import gpucc.frontend.source.SourceFile;
import gpucc.irgen.Roots;
import gpucc.sema.TranslationUnit;
import gpucc.sema.abi.Mangler;
import gpucc.sema.model.Entity;
import gpucc.sema.model.Function;
import gpucc.sema.model.Linkage;
import gpucc.sema.model.Variable;
import gpucc.sema.tree.Typed;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The expressions by which a program asks for instances of templates and for symbols. Each
 * initialises a variable that is added to the source, and that nothing uses.
 */
record NameExpressions(List<String> expressions) {
  private static final String PREFIX = "__gpucc_name_";

  /** What the module must hold, and the symbol for each expression. */
  record Resolved(Roots roots, List<String> symbols) {}

  SourceFile appendedTo(SourceFile source) {
    if (expressions.isEmpty()) return source;
    StringBuilder text = new StringBuilder(source.text(0, source.bytes().length));
    text.append("\n\n#line 1 \"<name expressions>\"\n");
    for (int i = 0; i < expressions.size(); i++) {
      String expression = expressions.get(i).strip();
      boolean isAddress =
          expression.startsWith("&") || expression.startsWith("(") || expression.endsWith(")");
      text.append(
          "static __attribute__((device)) auto " + PREFIX + i + (isAddress ? " = " : " = &"));
      text.append(expression).append(";\n");
    }
    return new SourceFile(source.name(), text.toString().getBytes(ISO_8859_1), false);
  }

  /**
   * {@code localPostfix} tells static names from those of the modules that this one is linked with.
   */
  Resolved resolve(TranslationUnit unit, String localPostfix) {
    List<Entity> named = new ArrayList<>();
    for (String expression : expressions) {
      List<Entity> holder = unit.lookup(unit.globalNamespace(), PREFIX + named.size());
      Entity entity =
          !holder.isEmpty() && holder.getFirst() instanceof Variable variable
              ? entityIn(unit.initializer(variable))
              : null;
      if (entity == null) throw new Failure(DriverMessage.BAD_NAME_EXPRESSION, expression);
      named.add(entity);
    }
    Set<Entity> exported = new LinkedHashSet<>(unit.kernels());
    for (Variable variable : unit.deviceVariables()) {
      boolean isPrograms =
          !variable.span.isInLibrary()
              && !variable.type.isConst()
              && !variable.name.startsWith(PREFIX);
      if (variable.isDefined && (variable.linkage == Linkage.EXTERNAL || isPrograms)) {
        exported.add(variable);
      }
    }
    exported.addAll(named);
    List<Roots.Kernel> kernels = new ArrayList<>();
    List<Roots.DeviceVariable> variables = new ArrayList<>();
    for (Entity entity : exported) {
      String symbol = symbolOf(entity, localPostfix);
      if (entity instanceof Function kernel && kernel.isDefined()) {
        kernels.add(new Roots.Kernel(kernel, symbol));
      }
      if (entity instanceof Variable variable) {
        variables.add(new Roots.DeviceVariable(variable, symbol, true, false));
      }
    }
    return new Resolved(
        new Roots(kernels, variables, localPostfix),
        named.stream().map(entity -> symbolOf(entity, localPostfix)).toList());
  }

  private static String symbolOf(Entity entity, String localPostfix) {
    if (entity instanceof Function kernel) {
      return Mangler.mangle(kernel) + (Roots.isFileLocal(kernel) ? localPostfix : "");
    }
    Variable variable = (Variable) entity;
    boolean isLocal = variable.linkage == Linkage.INTERNAL || Mangler.isFileLocal(variable);
    // As with nvcc, programs look for a static variable of the global namespace by its bare name.
    boolean isBare =
        isLocal
            && variable.template == null
            && variable.parent != null
            && variable.parent.parent == null;
    return (isBare ? variable.name : Mangler.mangle(variable)) + (isLocal ? localPostfix : "");
  }

  private static @Nullable Entity entityIn(@Nullable Typed address) {
    return switch (address) {
      case Typed.AddressOf of -> entityIn(of.operand());
      case Typed.Cast cast -> entityIn(cast.operand());
      case Typed.FunctionRef it when it.function().target == Function.Target.KERNEL ->
          it.function();
      case Typed.VariableRef it
          when it.variable().memory != Variable.Memory.HOST
              && it.variable().memory != Variable.Memory.SHARED ->
          it.variable();
      case null, default -> null;
    };
  }
}
