package gpucc.sema.host;

import gpucc.frontend.source.Span;
import gpucc.sema.model.Linkage;
import gpucc.sema.model.Variable;
import org.jspecify.annotations.Nullable;

/** What becomes of a device variable, and the place in the source that decides it. */
public record VariableFate(Variable variable, Rule rule, Span decidedAt) {
  /** The rules, of which the first that applies decides. */
  public enum Rule {
    DECLARED(false, false, "it is only declared in this file"),
    MANAGED(true, true, "it is managed"),
    MARKED_USED(true, true, "it has the 'used' attribute"),
    HOST_USE(true, true, "host code uses it here"),
    EXTERNAL(true, false, "it has external linkage"),
    NO_HOST_USE(false, false, "host code does not use it");

    private final boolean registers;
    private final boolean pins;
    private final String reason;

    Rule(boolean registers, boolean pins, String reason) {
      this.registers = registers;
      this.pins = pins;
      this.reason = reason;
    }
  }

  /**
   * Applies the rules.
   *
   * @param hostUse where host code uses the variable, if it does
   * @param keepExternal false to drop an external variable that neither side uses
   */
  public static VariableFate of(Variable variable, @Nullable Span hostUse, boolean keepExternal) {
    Rule rule;
    if (!variable.isDefined) {
      rule = Rule.DECLARED;
    } else if (variable.memory == Variable.Memory.MANAGED) {
      rule = Rule.MANAGED;
    } else if (variable.isMarkedUsed) {
      rule = Rule.MARKED_USED;
    } else if (hostUse != null) {
      return new VariableFate(variable, Rule.HOST_USE, hostUse);
    } else {
      rule =
          variable.linkage == Linkage.EXTERNAL && keepExternal ? Rule.EXTERNAL : Rule.NO_HOST_USE;
    }
    return new VariableFate(variable, rule, variable.span);
  }

  /** Whether it is emitted and exported whatever kernels use, and the host registers it. */
  public boolean isRegistered() {
    return rule.registers;
  }

  /** Whether it is listed in {@code llvm.compiler.used}. */
  public boolean isPinned() {
    return rule.pins;
  }

  /** One line for {@code --explain-device-vars}. */
  public String explain(boolean isEmitted) {
    String fate =
        (isEmitted ? "emitted" : "not emitted")
            + (isRegistered() ? ", registered" : ", not registered");
    String deviceUse =
        rule != Rule.NO_HOST_USE
            ? ""
            : isEmitted ? ", but device code does" : ", nor does device code";
    return decidedAt.position() + ": " + variable + ": " + fate + ": " + rule.reason + deviceUse;
  }
}
