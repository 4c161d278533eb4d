package gpucc.boundary.plan;

import gpucc.frontend.lex.TokenKind;
import gpucc.frontend.outline.Declaration;
import gpucc.frontend.outline.Declaration.Declarator;
import gpucc.frontend.outline.DeclarationReader;
import gpucc.frontend.outline.LambdaSyntax;
import gpucc.frontend.outline.LaunchSyntax;
import gpucc.frontend.outline.Outline;
import gpucc.frontend.outline.Outline.Member;
import gpucc.frontend.outline.Range;
import gpucc.frontend.outline.Tokens;
import gpucc.frontend.outline.Trait;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/**
 * Finds the lambdas that reach a kernel without being marked {@code __device__}, as HIP allows. One
 * does so as an argument of a launch, or of a function template that passes it on to one; itself,
 * through its {@code auto} variable, or captured by another such lambda.
 */
final class UnmarkedLambdas {
  private final Tokens tokens;

  /**
   * For each function's name, the positions of the parameters that it passes to a kernel, and
   * whether it uses them on the host too.
   */
  private final Map<String, Map<Integer, Boolean>> forwarders = new HashMap<>();

  private final NavigableMap<Integer, Boolean> found = new TreeMap<>();
  private boolean changed = true;

  private UnmarkedLambdas(Tokens tokens) {
    this.tokens = tokens;
  }

  /** The first token of each such lambda, and whether host code may call it too. */
  static NavigableMap<Integer, Boolean> of(Outline outline) {
    UnmarkedLambdas search = new UnmarkedLambdas(outline.tokens());
    List<Member> hostFunctions = new ArrayList<>();
    boolean hasKernelTemplates = false;
    for (Member member : outline.members()) {
      if (member.declaration().has(Trait.GLOBAL)) {
        hasKernelTemplates |= !member.templateHeaders().isEmpty();
      } else if (member.function() != null && !member.declaration().has(Trait.DEVICE)) {
        hostFunctions.add(member);
      }
    }
    while (hasKernelTemplates && search.changed) {
      search.changed = false;
      for (Member function : hostFunctions) search.new Body(function).search();
    }
    return search.found;
  }

  private final class Body {
    private final Member member;
    private final Declarator function;

    /** By the name of the variable that each initialises. */
    private final Map<String, LambdaSyntax> named = new HashMap<>();

    /** The names that are read for a kernel's sake, and where. */
    private final Map<String, BitSet> passed = new HashMap<>();

    /** The lambdas whose bodies have been read, and whether as the host's too. */
    private final Map<Integer, Boolean> read = new HashMap<>();

    Body(Member member) {
      this.member = member;
      this.function = member.declaration().declarators().getFirst();
    }

    void search() {
      for (int i = function.body().start(); i < function.body().end(); i++) {
        if (LaunchSyntax.opensAt(tokens, i)) {
          for (Range argument : argumentsAt(LaunchSyntax.argumentList(tokens, i))) {
            pass(argument, false);
          }
        } else if (tokens.is(i, TokenKind.AUTO) && tokens.is(i + 2, TokenKind.EQUAL)) {
          LambdaSyntax lambda = LambdaSyntax.at(tokens, i + 3);
          if (lambda != null) named.put(tokens.text(i + 1), lambda);
        } else if (forwarders.containsKey(tokens.text(i))) {
          passToForwarder(i);
        }
      }
      noteUsesOnHost();
      if (!member.templateHeaders().isEmpty()) noteParameters();
    }

    private List<Range> argumentsAt(int open) {
      if (!tokens.is(open, TokenKind.L_PAREN)) return List.of();
      return tokens.split(tokens.group(open).inside(), TokenKind.COMMA);
    }

    private void passToForwarder(int name) {
      Map<Integer, Boolean> positions = forwarders.getOrDefault(tokens.text(name), Map.of());
      List<Range> arguments = argumentsAt(tokens.afterQualifiedName(name));
      for (int i = 0; i < arguments.size(); i++) {
        if (positions.containsKey(i)) pass(arguments.get(i), positions.get(i));
      }
    }

    private void pass(Range argument, boolean usedOnHost) {
      int start = argument.start();
      LambdaSyntax lambda = LambdaSyntax.at(tokens, start);
      if (lambda != null) {
        if (lambda.range().end() == argument.end()) mark(lambda, usedOnHost);
      } else if (argument.end() == start + 1) {
        passName(start, usedOnHost);
      } else if (tokens.text(start).equals("std")
          && List.of("forward", "move").contains(tokens.text(start + 2))) {
        for (Range inner : argumentsAt(tokens.afterQualifiedName(start))) pass(inner, usedOnHost);
      }
    }

    private void passName(int index, boolean usedOnHost) {
      passed.computeIfAbsent(tokens.text(index), _ -> new BitSet()).set(offset(index), !usedOnHost);
      LambdaSyntax lambda = named.get(tokens.text(index));
      if (lambda != null && lambda.range().end() <= index) mark(lambda, usedOnHost);
    }

    private void mark(LambdaSyntax lambda, boolean usedOnHost) {
      if (lambda.isExtended()) return;
      boolean onHost = found.merge(lambda.range().start(), usedOnHost, Boolean::logicalOr);
      if (Objects.equals(read.put(lambda.range().start(), onHost), onHost)) return;
      for (int i = lambda.range().start(); i < lambda.range().end(); i++) {
        if (tokens.is(i, TokenKind.IDENTIFIER)) passName(i, onHost);
      }
    }

    private void noteUsesOnHost() {
      for (Map.Entry<String, LambdaSyntax> variable : named.entrySet()) {
        Range lambda = variable.getValue().range();
        Boolean onHost = found.get(lambda.start());
        if (onHost == null || onHost || !isUsedOnHost(variable.getKey(), lambda.end())) continue;
        mark(variable.getValue(), true);
        changed = true;
      }
    }

    private void noteParameters() {
      List<Declaration> parameters =
          DeclarationReader.parameters(tokens, function.parameters().inside());
      for (int i = 0; i < parameters.size(); i++) {
        String name = parameters.get(i).declarators().getFirst().identifier(tokens);
        if (!passed.containsKey(name) || !isDeduced(parameters.get(i))) continue;
        Map<Integer, Boolean> positions =
            forwarders.computeIfAbsent(function.identifier(tokens), _ -> new HashMap<>());
        Boolean before = positions.get(i);
        boolean onHost = isUsedOnHost(name, function.body().start());
        changed |= !positions.merge(i, onHost, Boolean::logicalOr).equals(before);
      }
    }

    /** Whether the parameter's type is one of the template's, and so can be a closure's. */
    private boolean isDeduced(Declaration parameter) {
      List<String> type = tokens.components(parameter.specifiers());
      return type.size() == 1
          && tokens.components(member.templateHeaders().getLast()).contains(type.getFirst());
    }

    private boolean isUsedOnHost(String name, int from) {
      BitSet forKernels = passed.getOrDefault(name, new BitSet());
      for (int i = from; i < function.body().end(); i++) {
        if (tokens.text(i).equals(name) && !forKernels.get(offset(i))) return true;
      }
      return false;
    }

    private int offset(int index) {
      return index - function.body().start();
    }
  }
}
