package gpucc.sema.host;

import gpucc.frontend.lex.Token;
import gpucc.frontend.lex.TokenKind;
import gpucc.frontend.outline.BodyWalker;
import gpucc.frontend.outline.LambdaSyntax;
import gpucc.frontend.outline.Local;
import gpucc.frontend.outline.LocalScopes;
import gpucc.frontend.outline.Tokens;
import gpucc.frontend.outline.Trait;
import gpucc.frontend.source.Span;
import gpucc.sema.TranslationUnit;
import gpucc.sema.TranslationUnit.HostCode;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Entity;
import gpucc.sema.model.Namespace;
import gpucc.sema.model.Variable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The device variables that host code ODR-uses. Scopes, names and unevaluated operands settle most
 * mentions. The rest depend on types or on instantiation, and wait for the host compiler: a mention
 * is a use if its assembly refers to the variable.
 */
public final class HostUses {
  private final TranslationUnit unit;
  private final Set<String> names = new HashSet<>();
  private final Set<String> memberNames = new HashSet<>();
  private final Map<Variable, Span> certain = new HashMap<>();
  private final Map<String, Span> undecided = new HashMap<>();

  /** {@code templateNames} name the variable templates, whose instances are not known yet. */
  public HostUses(TranslationUnit unit, Set<String> templateNames) {
    this.unit = unit;
    names.addAll(templateNames);
    memberNames.addAll(templateNames);
    for (Variable variable : unit.deviceVariables()) {
      names.add(variable.name);
      if (variable.parent instanceof ClassType) memberNames.add(variable.name);
    }
    if (names.isEmpty()) return;
    for (HostCode code : unit.hostCode()) {
      if (mentionsVariable(code.tokens())) new Reader(code, new Tokens(code.tokens())).read();
    }
  }

  private boolean mentionsVariable(List<Token> tokens) {
    for (Token token : tokens) {
      if (token.is(TokenKind.IDENTIFIER) && names.contains(token.text())) return true;
    }
    return false;
  }

  /** Where host code surely uses the variable, if it does. */
  public @Nullable Span certainUse(Variable variable) {
    return certain.get(variable);
  }

  /** The first mention that only the host compiler can judge. */
  public @Nullable Span possibleUse(Variable variable) {
    return undecided.get(variable.name);
  }

  /** Whether the host compiler's answer can change the fate of a variable. */
  public boolean needsHostCompiler() {
    for (Variable variable : unit.deviceVariables()) {
      if (variable.isDefined && !certain.containsKey(variable) && possibleUse(variable) != null) {
        return true;
      }
    }
    return false;
  }

  private final class Reader extends BodyWalker {
    private final HostCode code;

    Reader(HostCode code, Tokens tokens) {
      super(tokens, new LocalScopes(tokens, Set.of()));
      this.code = code;
    }

    void read() {
      for (String parameter : code.parameterNames()) {
        scopes.declare(parameter, Local.Kind.VARIABLE, -1);
      }
      if (code.function().isEmpty() || !tokens.is(0, TokenKind.L_BRACE)) {
        expression(tokens.all());
      } else {
        statements(tokens.all());
      }
    }

    @Override
    protected void lambda(LambdaSyntax lambda) {
      if (!Trait.isDeviceOnly(lambda.traits())) super.lambda(lambda);
    }

    @Override
    protected void name(int index, @Nullable Local local) {
      if (local != null || !isCandidate(index)) return;
      judge(index, index, unit.lookup(code.context(), tokens.text(index)));
    }

    @Override
    protected void memberName(int index) {
      if (!isCandidate(index)) return;
      if (!tokens.is(index - 1, TokenKind.COLON_COLON)) {
        if (memberNames.contains(tokens.text(index))) judge(index, index, List.of());
        return;
      }
      int start = index;
      while (tokens.is(start - 1, TokenKind.COLON_COLON)
          && tokens.is(start - 2, TokenKind.IDENTIFIER)) {
        start -= 2;
      }
      List<Entity> found;
      if (!tokens.is(start - 1, TokenKind.COLON_COLON)) {
        found =
            scopes.find(tokens.text(start)) == null
                ? unit.lookup(code.context(), tokens.text(start))
                : List.of();
      } else if (tokens.is(start - 2, TokenKind.GREATER)
          || tokens.is(start - 2, TokenKind.GREATER_GREATER)
          || tokens.is(start - 2, TokenKind.R_PAREN)) {
        found = List.of();
      } else {
        found = unit.lookupMember(unit.globalNamespace(), tokens.text(start));
      }
      for (int part = start + 2; part <= index; part += 2) {
        boolean isScope =
            found.size() == 1
                && (found.getFirst() instanceof Namespace || found.getFirst() instanceof ClassType);
        found = isScope ? unit.lookupMember(found.getFirst(), tokens.text(part)) : List.of();
      }
      judge(tokens.is(start - 1, TokenKind.COLON_COLON) ? start - 1 : start, index, found);
    }

    private boolean isCandidate(int index) {
      return isEvaluated(index)
          && names.contains(tokens.text(index))
          && !tokens.is(index + 1, TokenKind.COLON_COLON);
    }

    private void judge(int start, int index, List<Entity> found) {
      Span span = tokens.get(index).span();
      if (found.size() == 1 && found.getFirst() instanceof Variable variable) {
        if (variable.memory == Variable.Memory.HOST) return;
        // Reading a constant's value is no use, but binding a reference to it looks the same.
        boolean needsObject = !variable.isUsableInConstants() || takesAddress(start);
        if (needsObject && !code.inTemplate() && !mayBeDiscarded()) {
          certain.putIfAbsent(variable, span);
          return;
        }
      }
      undecided.putIfAbsent(tokens.text(index), span);
    }

    private boolean takesAddress(int name) {
      if (!tokens.is(name - 1, TokenKind.AMP)) return false;
      return switch (tokens.kind(name - 2)) {
        case L_PAREN, COMMA, EQUAL, RETURN, L_BRACE, END_OF_FILE -> true;
        default -> false;
      };
    }
  }
}
