package gpucc.frontend.host.closure;

import gpucc.frontend.host.outline.BodyWalker;
import gpucc.frontend.host.outline.Declaration;
import gpucc.frontend.host.outline.Declaration.Declarator;
import gpucc.frontend.host.outline.LambdaSyntax;
import gpucc.frontend.host.outline.Local;
import gpucc.frontend.host.outline.LocalScopes;
import gpucc.frontend.host.outline.Outline.Member;
import gpucc.frontend.host.outline.Range;
import gpucc.frontend.host.outline.Tokens;
import gpucc.frontend.host.outline.Trait;
import gpucc.frontend.lex.TokenKind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Copies the classes of a host function, with the local aliases and constants that they use, into a
 * class {@code __gpucc_locals_FUNCTION}. There the device side finds a local type that the host
 * passes to a kernel template.
 */
final class LocalClasses extends BodyWalker {
  private record Candidate(Range range, List<String> names, @Nullable Declaration declaration) {}

  private final List<Candidate> candidates = new ArrayList<>();

  private LocalClasses(Tokens tokens, LocalScopes scopes) {
    super(tokens, scopes);
  }

  /** The class for a function; empty if the function defines no class. */
  static List<Fragment> of(
      Tokens tokens, Member member, Declarator function, Set<String> constants) {
    LocalClasses walker = new LocalClasses(tokens, new LocalScopes(tokens, constants));
    for (Range header : member.templateHeaders()) walker.scopes.declareTemplateParameters(header);
    walker.statements(function.body().inside());
    List<Fragment> members = walker.neededMembers();
    if (members.isEmpty()) return members;
    List<Fragment> fragments = new ArrayList<>();
    fragments.add(new Fragment.Text("extern \"C++\" {"));
    fragments.add(
        new Fragment.Source(new Range(member.start(), member.declaration().range().start())));
    fragments.add(new Fragment.Text("struct __gpucc_locals_" + function.identifier(tokens) + " {"));
    fragments.addAll(members);
    fragments.add(new Fragment.Text("}; }"));
    return fragments;
  }

  @Override
  protected void name(int index, @Nullable Local local) {}

  @Override
  protected void lambda(LambdaSyntax lambda) {}

  @Override
  protected void declared(Range statement, @Nullable Declaration declaration) {
    List<String> names = new ArrayList<>();
    if (declaration == null) {
      if (tokens.is(statement.start() + 2, TokenKind.EQUAL)) {
        names.add(tokens.text(statement.start() + 1));
      }
    } else {
      for (Declarator declarator : declaration.declarators()) {
        names.add(declarator.identifier(tokens));
      }
    }
    candidates.add(new Candidate(statement, names, declaration));
  }

  /** A local that cannot be copied is declared without a meaning, so that it hides any global. */
  private List<Fragment> neededMembers() {
    Set<String> needed = new HashSet<>();
    List<Fragment> reversed = new ArrayList<>();
    for (Candidate candidate : candidates.reversed()) {
      Declaration declaration = candidate.declaration();
      boolean definesTag = declaration != null && declaration.tag() != null;
      boolean isNeeded = definesTag;
      for (String name : candidate.names()) isNeeded |= needed.contains(name);
      if (!isNeeded) continue;
      Range copied = candidate.range();
      if (declaration == null || declaration.has(Trait.TYPEDEF)) {
        reversed.add(new Fragment.Source(copied));
      } else if (definesTag) {
        copied = declaration.specifiers();
        reversed.add(new Fragment.Text(";"));
        reversed.add(new Fragment.Source(copied));
      } else if (declaration.has(Trait.CONSTEXPR) || declaration.has(Trait.CONST)) {
        reversed.add(new Fragment.Source(copied));
        reversed.add(new Fragment.Text(declaration.has(Trait.STATIC) ? "inline" : "static inline"));
      } else {
        for (String name : candidate.names()) {
          reversed.add(new Fragment.Text("struct " + name + ";"));
        }
        continue;
      }
      for (int i = copied.start(); i < copied.end(); i++) needed.add(tokens.text(i));
    }
    return reversed.reversed();
  }
}
