package gpucc.boundary.plan;

import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.Specifiers;
import gpucc.frontend.lex.Token;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The device entities of a file that host code can instantiate. Only the host compiler can tell
 * which instantiations there are.
 *
 * @param variables the names of device variable templates and of class templates' device variables
 */
public record HostTemplates(boolean hasKernels, boolean hasBundledKernels, Set<String> variables) {
  public static HostTemplates of(Plan plan) {
    boolean hasKernels = false;
    boolean hasBundledKernels = false;
    Set<String> variables = new LinkedHashSet<>();
    for (Member member : plan.members) {
      if (!member.isTemplated()) continue;
      boolean isBundled = member.declaration().span().isBundled();
      if (member.declaration() instanceof Decl.Function function
          && Side.of(function.specifiers()) == Side.KERNEL) {
        hasKernels |= !isBundled;
        hasBundledKernels |= isBundled;
      } else if (member.declaration() instanceof Decl.Variable variable
          && !isBundled
          && isOnDevice(variable)) {
        variables.add(variable.name().text());
      }
    }
    hasBundledKernels = hasBundledKernels && namesDeviceAlgorithm(plan.tree.tokens());
    return new HostTemplates(hasKernels || hasBundledKernels, hasBundledKernels, variables);
  }

  public static boolean isOnDevice(Decl.Variable variable) {
    Specifiers specifiers = variable.specifiers();
    return specifiers.hasAttribute("device")
        || specifiers.hasAttribute("constant")
        || specifiers.hasAttribute("managed");
  }

  /**
   * The kernels of gpucc's headers are those of CUB's {@code DeviceReduce} and its like. A wrong
   * answer only has the device side compiled twice.
   */
  private static boolean namesDeviceAlgorithm(List<Token> tokens) {
    for (Token token : tokens) {
      if (token.text().startsWith("Device") && !token.isBundled()) return true;
    }
    return false;
  }

  public boolean isEmpty() {
    return !hasKernels && variables.isEmpty();
  }
}
