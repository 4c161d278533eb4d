package gpucc.frontend.outline;

import gpucc.frontend.lex.TokenKind;
import gpucc.frontend.outline.Declaration.Declarator;
import gpucc.frontend.outline.Declaration.Shape;
import gpucc.frontend.outline.Declaration.Tag;
import gpucc.frontend.outline.Local.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The nested scopes of a host function, and what kind of thing each declared name is. */
public final class LocalScopes {
  private final Tokens tokens;
  private final Set<String> outerConstants;
  private final List<Map<String, Local>> scopes = new ArrayList<>();

  /** {@code outerConstants} are the namespaces' names that constant expressions may use. */
  public LocalScopes(Tokens tokens, Set<String> outerConstants) {
    this.tokens = tokens;
    this.outerConstants = outerConstants;
    open();
  }

  /** The constants and enumerators of a file's namespaces. */
  public static Set<String> constantsOf(Outline outline) {
    Set<String> constants = new HashSet<>();
    LocalScopes file = new LocalScopes(outline.tokens(), Set.of());
    for (Outline.Member member : outline.members()) {
      if (member.owner().tag() == null) file.declare(member.declaration(), false);
    }
    for (Local local : file.scopes.getFirst().values()) {
      if (local.isConstant()) constants.add(local.name());
    }
    return constants;
  }

  public void open() {
    scopes.add(new HashMap<>());
  }

  public void close() {
    scopes.removeLast();
  }

  public @Nullable Local find(String name) {
    for (int i = scopes.size() - 1; i >= 0; i--) {
      Local local = scopes.get(i).get(name);
      if (local != null) return local;
    }
    return null;
  }

  public void declare(String name, Kind kind, int at) {
    if (!name.isEmpty()) scopes.getLast().put(name, new Local(name, kind, at));
  }

  /** Declares the type, enumerators and declarators of a declaration in a block or a class. */
  public void declare(Declaration declaration, boolean inClass) {
    int at = inClass ? -1 : declaration.range().start();
    Tag tag = declaration.tag();
    if (tag != null) declare(tag.name(), Kind.TYPE, at);
    if (tag != null && tag.isEnum() && !tag.isScoped()) {
      boolean isUnnamed = tag.name().isEmpty() && !declaration.has(Trait.TYPEDEF);
      for (Range enumerator : tokens.split(tag.body().inside(), TokenKind.COMMA)) {
        declare(
            tokens.text(enumerator.start()),
            isUnnamed ? Kind.UNNAMED_ENUMERATOR : Kind.CONSTANT,
            at);
      }
    }
    if (declaration.has(Trait.EXTERN) || declaration.has(Trait.FRIEND)) return;
    for (Declarator declarator : declaration.declarators()) {
      if (tokens.is(declarator.name().start(), TokenKind.L_BRACKET)) {
        for (String binding : tokens.components(declarator.name().inside())) {
          declare(binding, Kind.VARIABLE, at);
        }
      } else if (!inClass || declaration.specifiers().end() > declaration.range().start()) {
        declare(declarator.identifier(tokens), kindOf(declaration, declarator, inClass), at);
      }
    }
  }

  public void declareParameters(Range list) {
    for (Declaration parameter : DeclarationReader.parameters(tokens, list)) {
      Declarator declarator = parameter.declarators().getFirst();
      Kind kind = declarator.isPack() ? Kind.PACK : Kind.VARIABLE;
      declare(declarator.identifier(tokens), kind, parameter.range().start());
    }
  }

  public void declareTemplateParameters(Range list) {
    for (Range parameter : tokens.split(list, TokenKind.COMMA)) {
      int name = tokens.find(parameter, TokenKind.EQUAL, TokenKind.EQUAL) - 1;
      if (!tokens.is(name, TokenKind.IDENTIFIER) || name == parameter.start()) continue;
      Kind kind =
          switch (tokens.kind(name - 1)) {
            case ELLIPSIS -> Kind.PACK;
            case CLASS, TYPENAME -> name - 1 == parameter.start() ? Kind.TYPE : Kind.PACK;
            default -> Kind.CONSTANT;
          };
      declare(tokens.text(name), kind, name);
    }
  }

  private Kind kindOf(Declaration declaration, Declarator declarator, boolean inClass) {
    if (declaration.has(Trait.TYPEDEF)) return Kind.TYPE;
    boolean isStatic = declaration.has(Trait.STATIC);
    if (inClass && !isStatic) return Kind.MEMBER;
    boolean isConst = declaration.has(Trait.CONST) || declaration.has(Trait.CONSTEXPR);
    boolean isConstant =
        isConst
            && declarator.shape() == Shape.PLAIN
            && mayBeIntegral(declaration)
            && isIntegerConstant(declarator.initializer(), declaration.has(Trait.CONSTEXPR));
    if (isConstant) return Kind.CONSTANT;
    if (inClass) return Kind.STATIC_MEMBER;
    if (isStatic && !isConst) return Kind.STATIC_VARIABLE;
    return Kind.VARIABLE;
  }

  /** Taking a constant for a variable costs a capture; the reverse would not compile. */
  private boolean mayBeIntegral(Declaration declaration) {
    if (declaration.has(Trait.FLOATING)) return false;
    List<String> names = tokens.components(declaration.specifiers());
    if (names.isEmpty()) return true;
    String name = names.getLast();
    return name.equals("uint")
        || (name.endsWith("_t")
            && (name.contains("int") || name.contains("size") || name.contains("diff")));
  }

  private boolean isIntegerConstant(Range initializer, boolean promised) {
    for (int i = initializer.start(); i < initializer.end(); i++) {
      String text = tokens.text(i);
      switch (tokens.kind(i)) {
        case SIZEOF, ALIGNOF -> i = tokens.after(i + 1) - 1;
        case NUMBER -> {
          boolean exponent = !text.startsWith("0x") && (text.contains("e") || text.contains("E"));
          if (text.contains(".") || exponent) return false;
        }
        case IDENTIFIER -> {
          Local local = find(text);
          boolean constant = local == null ? outerConstants.contains(text) : local.isConstant();
          if (!constant && !(promised && isBuiltinTyped(initializer))) return false;
        }
        case STRING, THIS, NEW, L_BRACKET, FLOAT, DOUBLE -> {
          return false;
        }
        default -> {}
      }
    }
    return !initializer.isEmpty();
  }

  /** Whether the declarator before this initializer has a spelled type rather than {@code auto}. */
  private boolean isBuiltinTyped(Range initializer) {
    int name = initializer.start() - (tokens.is(initializer.start() - 1, TokenKind.EQUAL) ? 2 : 1);
    return !tokens.is(name - 1, TokenKind.AUTO);
  }
}
