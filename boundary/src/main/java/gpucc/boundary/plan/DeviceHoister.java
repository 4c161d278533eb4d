package gpucc.boundary.plan;

import gpucc.boundary.BoundaryMessage;
import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.lex.Dialect;
import gpucc.frontend.lex.Keywords;
import gpucc.frontend.lex.Lexer;
import gpucc.frontend.lex.Spellings;
import gpucc.frontend.lex.Token;
import gpucc.frontend.lex.TokenKind;
import gpucc.frontend.outline.Declaration.Declarator;
import gpucc.frontend.outline.LocalScopes;
import gpucc.frontend.outline.Outline;
import gpucc.frontend.outline.Outline.Member;
import gpucc.frontend.outline.Range;
import gpucc.frontend.outline.Tokens;
import gpucc.frontend.outline.Trait;
import gpucc.frontend.source.SourceFile;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Adds to the device side's tokens the classes of extended lambdas, as the host rewriter does on
 * its side, and copies of host functions' local classes. Later stages then see only ordinary
 * classes.
 */
public final class DeviceHoister {
  private final Tokens tokens;
  private final Outline outline;
  private final Keywords keywords = new Keywords(Dialect.CXX);
  private final Spellings spellings = new Spellings();

  /** What to put before each token, by its index in the preprocessor's output. */
  private final Map<Integer, List<Token>> insertions = new HashMap<>();

  private DeviceHoister(List<Token> usersTokens) {
    tokens = new Tokens(usersTokens);
    outline = new Outline(tokens);
  }

  /** The tokens with the added classes, and the templates that only the host can instantiate. */
  public record Result(List<Token> tokens, HostTemplates templates) {}

  public static Result hoist(List<Token> all, Diagnostics diagnostics) {
    List<Token> users = new ArrayList<>();
    boolean hasBundledKernels = false;
    for (int i = 0; i < all.size(); i++) {
      Token token = all.get(i);
      if (!token.isBundled()) {
        users.add(token);
      } else if (token.is(TokenKind.ATTRIBUTE) && i + 3 < all.size()) {
        hasBundledKernels |= Trait.ofAttribute(all.get(i + 3).text()) == Trait.GLOBAL;
      }
    }
    DeviceHoister hoister = new DeviceHoister(users);
    HostTemplates templates =
        HostTemplates.of(hoister.outline, hasBundledKernels && namesDeviceAlgorithm(users));
    if (templates.hasKernels()) hoister.hoistLocalClasses();
    hoister.hoistLambdas(diagnostics);
    if (hoister.insertions.isEmpty()) return new Result(all, templates);
    List<Token> result = new ArrayList<>();
    for (Token token : all) {
      for (Token added : hoister.insertions.getOrDefault(token.index(), List.of())) {
        result.add(added.placed(result.size(), added.kind()));
      }
      result.add(token.placed(result.size(), token.kind()));
    }
    return new Result(result, templates);
  }

  /** The kernels of gpucc's headers are those of CUB's {@code DeviceReduce} and its like. */
  private static boolean namesDeviceAlgorithm(List<Token> users) {
    for (Token token : users) {
      if (token.text().startsWith("Device")) return true;
    }
    return false;
  }

  private void hoistLambdas(Diagnostics diagnostics) {
    ClosureFinder found = ClosureFinder.search(outline);
    for (int token : found.uncapturable()) {
      diagnostics.report(
          tokens.get(token).span(), BoundaryMessage.UNCAPTURABLE, tokens.text(token));
    }
    for (Closure closure : found.closures()) {
      List<Fragment> definition = new ClosureText(tokens, closure).deviceDefinition();
      insert(closure.outermostStart(), definition, tokens.get(closure.syntax().range().start()));
    }
  }

  /** The class is named for its function, so overloaded functions get none. */
  private void hoistLocalClasses() {
    Map<String, Integer> definitions = new HashMap<>();
    List<Member> candidates = new ArrayList<>();
    for (Member member : outline.members()) {
      Declarator function = member.function();
      if (function == null || function.body().isEmpty()) continue;
      boolean isKernel = member.declaration().has(Trait.GLOBAL);
      definitions.merge(function.identifier(tokens), 1, Integer::sum);
      boolean isPlainName = function.name().end() == function.name().start() + 1;
      if (!isKernel
          && !member.declaration().has(Trait.DEVICE)
          && member.owner().tag() == null
          && isPlainName) {
        candidates.add(member);
      }
    }
    Set<String> constants = LocalScopes.constantsOf(outline);
    for (Member member : candidates) {
      Declarator function = member.declaration().declarators().getFirst();
      if (definitions.getOrDefault(function.identifier(tokens), 0) > 1
          || !mentionsTag(function.body())) {
        continue;
      }
      insert(
          member.start(),
          LocalClasses.of(tokens, member, function, constants),
          tokens.get(function.name().start()));
    }
  }

  private boolean mentionsTag(Range body) {
    for (Token token : tokens.slice(body)) {
      switch (token.kind()) {
        case STRUCT, CLASS, UNION, ENUM -> {
          return true;
        }
        default -> {}
      }
    }
    return false;
  }

  private void insert(int before, List<Fragment> fragments, Token place) {
    if (fragments.isEmpty()) return;
    List<Token> added =
        insertions.computeIfAbsent(tokens.get(before).index(), _ -> new ArrayList<>());
    for (Fragment fragment : fragments) {
      switch (fragment) {
        case Fragment.Source(Range range) -> added.addAll(tokens.slice(range));
        case Fragment.Text(String text) -> {
          SourceFile file =
              new SourceFile("<closure>", text.getBytes(StandardCharsets.ISO_8859_1), false);
          Lexer lexer = new Lexer(file, spellings, new Diagnostics());
          for (Token token = lexer.next(); !token.is(TokenKind.END_OF_FILE); token = lexer.next()) {
            added.add(new Token(keywords.classify(token), token.text(), Token.SPACE_BEFORE, place));
          }
        }
      }
    }
  }
}
