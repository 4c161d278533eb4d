package gpucc.frontend.outline;

import gpucc.frontend.lex.TokenKind;
import gpucc.frontend.outline.Declaration.Declarator;
import gpucc.frontend.outline.Declaration.Tag;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The declarations in a file's namespaces and classes. What it cannot read, it passes over. */
public final class Outline {
  private final Tokens tokens;
  private final List<Member> members = new ArrayList<>();
  private final Map<String, Owner> classes = new HashMap<>();

  /**
   * A namespace or class.
   *
   * @param path a namespace's is its enclosing names and its own, each after a dot
   * @param tag null for a namespace
   * @param aliases the names that {@code using} declares as types
   */
  public record Owner(
      @Nullable Owner parent,
      String path,
      @Nullable Tag tag,
      List<Range> templateHeaders,
      List<Member> members,
      List<String> aliases) {

    @Override
    public String toString() {
      return path;
    }
  }

  /**
   * A declaration in its owner.
   *
   * @param templateHeaders the parameter lists before it, without their angles
   * @param start the first token, that of a template header if there is one
   * @param outermostStart the start of the namespace-scope declaration that holds it
   */
  public record Member(
      Declaration declaration,
      List<Range> templateHeaders,
      int start,
      int outermostStart,
      Owner owner) {

    /** Its declarator if it declares just one function. */
    public @Nullable Declarator function() {
      List<Declarator> declarators = declaration.declarators();
      return declarators.size() == 1 && declarators.getFirst().shape() == Declaration.Shape.FUNCTION
          ? declarators.getFirst()
          : null;
    }
  }

  public Outline(Tokens tokens) {
    this.tokens = tokens;
    readMembers(tokens.all(), owner(null, "", null, List.of()), -1);
  }

  public Tokens tokens() {
    return tokens;
  }

  /** Every declaration in source order, a class before its members. */
  public List<Member> members() {
    return members;
  }

  /** The first class defined with this name. */
  public @Nullable Owner classNamed(String name) {
    return classes.get(name);
  }

  private static Owner owner(
      @Nullable Owner parent, String name, @Nullable Tag tag, List<Range> headers) {
    String path = parent == null ? "" : parent.path() + "." + name;
    return new Owner(parent, path, tag, headers, new ArrayList<>(), new ArrayList<>());
  }

  private void readMembers(Range range, Owner owner, int classStart) {
    for (int at = range.start(); at < range.end(); ) {
      at = readMember(new Range(at, range.end()), owner, classStart < 0 ? at : classStart);
    }
  }

  private int readMember(Range rest, Owner owner, int outermostStart) {
    int at = rest.start();
    switch (tokens.kind(at)) {
      case PUBLIC, PROTECTED, PRIVATE, COLON, PRAGMA, SEMICOLON, R_BRACE, END_OF_FILE -> {
        return tokens.after(at);
      }
      default -> {}
    }
    if (tokens.is(at, TokenKind.EXTERN) && tokens.is(at + 2, TokenKind.L_BRACE)) {
      readMembers(tokens.group(at + 2).inside(), owner, -1);
      return tokens.after(at + 2);
    }
    if (tokens.is(at, TokenKind.INLINE) && tokens.is(at + 1, TokenKind.NAMESPACE)) at++;
    if (tokens.is(at, TokenKind.NAMESPACE)) {
      int open = tokens.find(rest, TokenKind.L_BRACE, TokenKind.SEMICOLON);
      String name = String.join(".", tokens.components(new Range(at + 1, open)));
      readMembers(tokens.group(open).inside(), owner(owner, name, null, List.of()), -1);
      return tokens.after(open);
    }
    List<Range> headers = new ArrayList<>();
    while (tokens.is(at, TokenKind.TEMPLATE) && tokens.is(at + 1, TokenKind.LESS)) {
      int after = tokens.afterAngles(at + 1, true);
      if (after < 0) return skipUnreadable(rest);
      // A closing >> is shared with the last default argument.
      headers.add(new Range(at + 2, after - 1));
      at = after;
    }
    if (tokens.is(at, TokenKind.USING) && tokens.is(at + 2, TokenKind.EQUAL) && headers.isEmpty()) {
      owner.aliases().add(tokens.text(at + 1));
    }
    Tag enclosing = owner.tag();
    Declaration declaration =
        DeclarationReader.member(
            tokens, new Range(at, rest.end()), enclosing == null ? "" : enclosing.name());
    if (declaration == null) return skipUnreadable(rest);
    add(new Member(declaration, headers, rest.start(), outermostStart, owner));
    return declaration.range().end();
  }

  private void add(Member member) {
    members.add(member);
    member.owner().members().add(member);
    Tag tag = member.declaration().tag();
    if (tag == null || tag.isEnum()) return;
    Owner inner =
        owner(member.owner(), tag.name() + "@" + member.start(), tag, member.templateHeaders());
    classes.putIfAbsent(tag.name(), inner);
    readMembers(tag.body().inside(), inner, member.outermostStart());
  }

  private int skipUnreadable(Range rest) {
    return tokens.after(tokens.find(rest, TokenKind.SEMICOLON, TokenKind.L_BRACE));
  }
}
