package gpucc.boundary.plan;

import gpucc.frontend.outline.Declaration;
import gpucc.frontend.outline.Declaration.Declarator;
import gpucc.frontend.outline.Outline;
import gpucc.frontend.outline.Outline.Member;
import gpucc.frontend.outline.Outline.Owner;
import gpucc.frontend.outline.Trait;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * The device entities of a file that host code can instantiate. Only the host compiler can tell
 * which instantiations there are.
 *
 * @param variables the names of device variable templates and of class templates' device variables
 */
public record HostTemplates(boolean hasKernels, boolean hasBundledKernels, Set<String> variables) {
  public static final HostTemplates NONE = new HostTemplates(false, false, Set.of());

  public static HostTemplates of(Outline outline, boolean hasBundledKernels) {
    boolean hasKernels = hasBundledKernels;
    Set<String> variables = new LinkedHashSet<>();
    for (Member member : outline.members()) {
      if (!isTemplated(member)) continue;
      Declaration declaration = member.declaration();
      hasKernels |= declaration.has(Trait.GLOBAL);
      if (member.function() == null
          && (declaration.has(Trait.DEVICE) || declaration.has(Trait.CONSTANT))) {
        for (Declarator declarator : declaration.declarators()) {
          variables.add(declarator.identifier(outline.tokens()));
        }
      }
    }
    return new HostTemplates(hasKernels, hasBundledKernels, variables);
  }

  private static boolean isTemplated(Member member) {
    boolean templated = !member.templateHeaders().isEmpty();
    for (Owner owner = member.owner(); owner != null; owner = owner.parent()) {
      templated |= !owner.templateHeaders().isEmpty();
    }
    return templated;
  }

  public boolean isEmpty() {
    return !hasKernels && variables.isEmpty();
  }
}
