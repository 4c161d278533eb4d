package gpucc.sema.scope;

import gpucc.frontend.ast.Name;
import gpucc.frontend.source.Span;
import gpucc.sema.model.DependentType;
import gpucc.sema.model.Meaning;
import gpucc.sema.model.TemplateArg;
import gpucc.sema.model.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Pack expansion. The pattern is analysed once for each element, in a scope that holds the index;
 * the first pack that it names tells how many elements there are.
 */
public final class Packs {
  /** One turn of an expansion. */
  static final class Element {
    private final int index;
    private int length = -1;

    /** The element is itself an expansion, in a template's pattern. */
    boolean isUnexpanded;

    private Element(int index) {
      this.index = index;
    }
  }

  /** Abandons a pattern whose pack has no elements. */
  private static final class Empty extends RuntimeException {
    private static final long serialVersionUID = 1;

    Empty() {
      super(null, null, false, false);
    }
  }

  /** Analyses a pattern in the scope of one element. */
  public interface Pattern<T> {
    T analyse(Scope scope);
  }

  private Packs() {}

  public static <T> List<T> expand(Scope scope, Span span, Pattern<T> pattern) {
    List<T> results = new ArrayList<>();
    int length = 1;
    for (int index = 0; index < length; index++) {
      Element element = new Element(index);
      Scope inner = scope.child(Scope.Kind.PARAMETERS);
      inner.expansion = element;
      try {
        results.add(pattern.analyse(inner));
      } catch (Empty empty) {
        return List.of();
      }
      if (element.length < 0 && !scope.isPattern) throw Problem.NO_PACKS.at(span);
      length = element.length;
    }
    return results;
  }

  /** Whether the pattern just analysed in {@code scope} still needs its ellipsis. */
  public static boolean staysExpansion(Scope scope) {
    Element element = Objects.requireNonNull(scope.expansion);
    return element.isUnexpanded || (scope.isPattern && element.length < 0);
  }

  public static List<? extends Meaning> elements(Meaning pack) {
    return pack instanceof TemplateArg.Pack(var arguments)
        ? arguments
        : ((Meanings.VariablePack) pack).elements();
  }

  public static boolean isUnexpanded(Meaning element) {
    return element instanceof TemplateArg.Expansion
        || (element instanceof Variable variable
            && variable.type instanceof DependentType.Expansion);
  }

  /** The index of this turn of an expansion that has {@code length} turns. */
  public static int count(int length, Scope scope, Span span) {
    Element element = scope.expansion;
    if (element == null) throw Problem.UNEXPANDED_PACK.at(span, "__integer_pack");
    element.length = length;
    if (length <= 0) throw new Empty();
    return element.index;
  }

  /** The element of a pack that its name stands for in {@code scope}. */
  public static Meaning select(Meaning pack, Scope scope, Name.Part name) {
    Element element = scope.expansion;
    if (element == null) throw Problem.UNEXPANDED_PACK.at(name.span(), name.text());
    List<? extends Meaning> elements = elements(pack);
    if (element.length >= 0 && element.length != elements.size()) {
      if (scope.isPattern) throw new Dependent();
      throw Problem.PACK_LENGTHS.at(name.span(), element.length, elements.size());
    }
    element.length = elements.size();
    if (elements.isEmpty()) throw new Empty();
    Meaning selected = elements.get(element.index);
    element.isUnexpanded |= isUnexpanded(selected);
    return selected instanceof TemplateArg.Expansion(TemplateArg pattern) ? pattern : selected;
  }
}
