package gpucc.boundary.plan;

import gpucc.frontend.lex.TokenKind;
import gpucc.frontend.outline.BodyWalker;
import gpucc.frontend.outline.Declaration;
import gpucc.frontend.outline.Declaration.Declarator;
import gpucc.frontend.outline.LambdaSyntax;
import gpucc.frontend.outline.Local;
import gpucc.frontend.outline.LocalScopes;
import gpucc.frontend.outline.Outline.Member;
import gpucc.frontend.outline.Range;
import gpucc.frontend.outline.Tokens;
import gpucc.frontend.outline.Trait;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Copies the classes of a host function, with the local aliases and constants that they use, into a
 * class {@code __gpucc_locals_FUNCTION}. There the device side finds a local type that the host
 * passes to a kernel template.
 */
final class LocalClasses extends BodyWalker {
  private record Candidate(
      Range range, List<String> names, @Nullable Declaration declaration, boolean mayBeDiscarded) {}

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
    List<Fragment> members = walker.members();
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
      if (tokens.is(statement.start(), TokenKind.USING)
          && tokens.is(statement.start() + 2, TokenKind.EQUAL)) {
        names.add(tokens.text(statement.start() + 1));
      }
    } else {
      for (Declarator declarator : declaration.declarators()) {
        names.add(declarator.identifier(tokens));
      }
    }
    candidates.add(new Candidate(statement, names, declaration, mayBeDiscarded()));
  }

  /** The classes, and what they mention, in source order. */
  private List<Candidate> needed() {
    Set<String> mentioned = new HashSet<>();
    List<Candidate> needed = new ArrayList<>();
    for (Candidate candidate : candidates.reversed()) {
      boolean isNeeded = definesTag(candidate);
      for (String name : candidate.names()) isNeeded |= mentioned.contains(name);
      if (!isNeeded) continue;
      needed.add(candidate);
      for (Fragment fragment : copy(candidate)) {
        if (!(fragment instanceof Fragment.Source(Range copied))) continue;
        for (int i = copied.start(); i < copied.end(); i++) mentioned.add(tokens.text(i));
      }
    }
    return needed.reversed();
  }

  /**
   * Each declaration opens a nested class that lasts to the end of its block, so that names hide
   * one another as they do in the function. Aliases at the end number the types as their symbols
   * do.
   */
  private List<Fragment> members() {
    List<Fragment> members = new ArrayList<>();
    List<String> path = new ArrayList<>();
    List<Integer> ends = new ArrayList<>();
    Set<String> discardable = new HashSet<>();
    Map<String, List<String>> types = new LinkedHashMap<>();
    for (Candidate candidate : needed()) {
      int start = candidate.range().start();
      for (; !ends.isEmpty() && ends.getLast() < start; ends.removeLast()) {
        path.removeLast();
        members.add(new Fragment.Text("};"));
      }
      path.add("__gpucc_scope" + members.size());
      ends.add(tokens.blockEnd(start));
      members.add(new Fragment.Text("struct " + path.getLast() + " {"));
      members.addAll(copy(candidate));
      String name = typeName(candidate);
      if (name != null) {
        types.computeIfAbsent(name, _ -> new ArrayList<>()).add(String.join("::", path));
        if (candidate.mayBeDiscarded()) discardable.add(name);
      }
    }
    if (members.isEmpty()) return members;
    StringBuilder end = new StringBuilder("};".repeat(path.size()));
    for (Map.Entry<String, List<String>> type : types.entrySet()) {
      List<String> homes = type.getValue();
      // The host compiler does not count the classes of a discarded branch.
      if (homes.size() > 1 && discardable.contains(type.getKey())) continue;
      for (int i = 0; i < homes.size(); i++) {
        end.append("using __gpucc_locals_" + i + "_" + type.getKey() + " = typename ");
        end.append(homes.get(i) + "::" + type.getKey() + ";");
      }
    }
    members.add(new Fragment.Text(end.toString()));
    return members;
  }

  private static boolean definesTag(Candidate candidate) {
    return candidate.declaration() != null && candidate.declaration().tag() != null;
  }

  /** The name under which symbols know the type that a declaration defines, if there is one. */
  private static @Nullable String typeName(Candidate candidate) {
    Declaration declaration = candidate.declaration();
    Declaration.Tag tag = declaration == null ? null : declaration.tag();
    if (declaration == null || tag == null) return null;
    if (!tag.name().isEmpty()) return tag.name();
    return declaration.has(Trait.TYPEDEF) && !candidate.names().isEmpty()
        ? candidate.names().getFirst()
        : null;
  }

  /** A local that cannot be copied is declared without a meaning, so that it hides any global. */
  private static List<Fragment> copy(Candidate candidate) {
    Declaration declaration = candidate.declaration();
    Fragment whole = new Fragment.Source(candidate.range());
    if (declaration == null || declaration.has(Trait.TYPEDEF)) return List.of(whole);
    if (definesTag(candidate)) {
      return List.of(new Fragment.Source(declaration.specifiers()), new Fragment.Text(";"));
    }
    if (declaration.has(Trait.CONSTEXPR) || declaration.has(Trait.CONST)) {
      return List.of(
          new Fragment.Text(declaration.has(Trait.STATIC) ? "inline" : "static inline"), whole);
    }
    List<Fragment> hiders = new ArrayList<>();
    for (String name : candidate.names()) hiders.add(new Fragment.Text("struct " + name + ";"));
    return hiders;
  }
}
