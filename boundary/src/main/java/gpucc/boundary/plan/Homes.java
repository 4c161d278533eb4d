package gpucc.boundary.plan;

import gpucc.frontend.lex.TokenKind;
import gpucc.frontend.outline.Declaration.Declarator;
import gpucc.frontend.outline.Outline;
import gpucc.frontend.outline.Outline.Member;
import gpucc.frontend.outline.Outline.Owner;
import gpucc.frontend.outline.Tokens;
import gpucc.frontend.outline.Trait;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the class or namespace of a function that is defined outside it, as in {@code void a::f()}.
 */
final class Homes {
  private final Outline outline;
  private final Tokens tokens;
  private final Map<String, List<Owner>> ownersByFunction = new HashMap<>();

  Homes(Outline outline) {
    this.outline = outline;
    this.tokens = outline.tokens();
  }

  /** Of the places that declare the name and fit its qualifiers, the least deeply nested one. */
  Owner of(Member member, Declarator declarator) {
    List<String> qualifiers = qualifiers(declarator);
    if (qualifiers.isEmpty()) return member.owner();
    if (ownersByFunction.isEmpty()) index();

    Owner best = null;
    for (Owner owner : ownersByFunction.getOrDefault(declarator.identifier(tokens), List.of())) {
      List<String> path = names(owner);
      if (encloses(member.owner(), owner)
          && path.containsAll(qualifiers)
          && (best == null || path.size() < names(best).size())) {
        best = owner;
      }
    }
    if (best == null) best = outline.classNamed(qualifiers.getLast());
    return best == null ? member.owner() : best;
  }

  /** The namespaces to open in {@code outer} to reach the one of {@code home}; "" is unnamed. */
  static List<String> namespacesBetween(Owner outer, Owner home) {
    Owner namespace = home;
    while (namespace.tag() != null && namespace.parent() != null) namespace = namespace.parent();
    if (!encloses(outer, namespace)) return List.of();
    List<String> path = names(namespace);
    return path.subList(names(outer).size(), path.size());
  }

  private List<String> qualifiers(Declarator declarator) {
    List<String> qualifiers = new ArrayList<>();
    for (int i = declarator.name().start();
        i < declarator.name().end() && !tokens.is(i, TokenKind.OPERATOR);
        i = tokens.afterAngled(i)) {
      if (tokens.is(i, TokenKind.IDENTIFIER)
          && tokens.is(tokens.afterAngled(i), TokenKind.COLON_COLON)) {
        qualifiers.add(tokens.text(i));
      }
    }
    return qualifiers;
  }

  private void index() {
    for (Member member : outline.members()) {
      if (member.declaration().has(Trait.FRIEND)) continue;
      for (Declarator declarator : member.declaration().declarators()) {
        if (!qualifiers(declarator).isEmpty()) continue;
        ownersByFunction
            .computeIfAbsent(declarator.identifier(tokens), _ -> new ArrayList<>())
            .add(member.owner());
      }
    }
  }

  private static boolean encloses(Owner outer, Owner inner) {
    return (inner.path() + ".").startsWith(outer.path() + ".");
  }

  private static List<String> names(Owner owner) {
    List<String> names = new ArrayList<>();
    for (String part : owner.path().split("\\.", -1)) {
      int place = part.indexOf('@');
      names.add(place < 0 ? part : part.substring(0, place));
    }
    return names;
  }
}
