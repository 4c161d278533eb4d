package gpucc.boundary.rewrite;

import gpucc.frontend.lex.TokenKind;
import gpucc.frontend.outline.Declaration;
import gpucc.frontend.outline.Declaration.Declarator;
import gpucc.frontend.outline.Declaration.Shape;
import gpucc.frontend.outline.DeclarationReader;
import gpucc.frontend.outline.Outline;
import gpucc.frontend.outline.Outline.Member;
import gpucc.frontend.outline.Range;
import gpucc.frontend.outline.Tokens;
import gpucc.frontend.outline.Trait;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Takes device code out of the host's view. A kernel's body becomes a launch. A device-only
 * function goes entirely if host code never names it or has an overload of the same signature;
 * otherwise only its body goes, since vtables and initialisers may still need its address.
 */
final class DeviceFunctions {
  /**
   * The forwarder must stay one function under its own name, which identifies the kernel.
   * Optimising it would triple the host compiler's time for each kernel.
   */
  private static final String KERNEL_ATTRIBUTES =
      "__attribute__((used, noinline, noipa, optnone, optimize(0)))";

  private final Outline outline;
  private final Tokens tokens;
  private final SourceEdits edits;
  private final boolean relocatable;

  DeviceFunctions(Outline outline, SourceEdits edits, boolean relocatable) {
    this.outline = outline;
    this.tokens = outline.tokens();
    this.edits = edits;
    this.relocatable = relocatable;
  }

  void rewrite() {
    List<Member> deviceOnly = new ArrayList<>();
    Set<String> hostSignatures = new HashSet<>();
    BitSet hidden = new BitSet();
    for (Member member : outline.members()) {
      Declarator function = member.function();
      if (function == null) continue;
      Declaration declaration = member.declaration();
      if (declaration.has(Trait.GLOBAL)) {
        hidden.set(function.body().start(), function.body().end());
        rewriteKernel(member, function);
      } else if (Trait.isDeviceOnly(declaration.traits())) {
        deviceOnly.add(member);
        Range unseen = isFree(member, function) ? rangeOf(member) : function.body();
        if (!declaration.has(Trait.CONSTEXPR)) hidden.set(unseen.start(), unseen.end());
      } else {
        hostSignatures.add(signature(member, function));
        if (!declaration.has(Trait.DEVICE) && !declaration.has(Trait.CONSTEXPR)) {
          hideCallees(function.body(), hidden);
        }
      }
    }
    Set<String> mentioned = new HashSet<>();
    for (int i = hidden.nextClearBit(0); i < tokens.size(); i = hidden.nextClearBit(i + 1)) {
      boolean isMember =
          tokens.is(i - 1, TokenKind.DOT)
              || tokens.is(i - 1, TokenKind.ARROW)
              || tokens.text(i - 2).equals("std");
      if (tokens.is(i, TokenKind.IDENTIFIER) && !isMember) mentioned.add(tokens.text(i));
    }
    for (Member member : deviceOnly) {
      Declarator function = member.declaration().declarators().getFirst();
      boolean unneeded =
          isFree(member, function)
              && !relocatable
              && !mentioned.contains(function.identifier(tokens));
      if (unneeded || hostSignatures.contains(signature(member, function))) {
        edits.replace(rangeOf(member), "");
      } else {
        removeBody(member.declaration(), rangeOf(member));
      }
    }
  }

  /** A call in a host function never means a device function, unless only its type is wanted. */
  private void hideCallees(Range body, BitSet hidden) {
    for (int i = body.start(); i < body.end(); i++) {
      if (tokens.is(i, TokenKind.DECLTYPE) || Trait.isCudaAttribute(tokens, i)) return;
    }
    for (int i = body.start(); i < body.end(); i++) {
      if (tokens.is(i + 1, TokenKind.L_PAREN)) hidden.set(i);
    }
  }

  private static Range rangeOf(Member member) {
    return new Range(member.start(), member.declaration().range().end());
  }

  /** Whether only its own identifier can refer to the function. */
  private boolean isFree(Member member, Declarator function) {
    return member.owner().tag() == null
        && member.declaration().tag() == null
        && function.name().end() == function.name().start() + 1;
  }

  private String signature(Member member, Declarator function) {
    StringBuilder text = new StringBuilder(member.owner().path());
    for (Range header : member.templateHeaders()) text.append('<').append(tokens.text(header));
    // Templates may differ in their return types alone.
    if (!member.templateHeaders().isEmpty()) appendType(text, member.declaration().specifiers());
    text.append(' ').append(tokens.text(function.name()));
    for (Declaration parameter :
        DeclarationReader.parameters(tokens, function.parameters().inside())) {
      Declarator declarator = parameter.declarators().getFirst();
      appendType(text.append(','), new Range(parameter.range().start(), declarator.name().start()));
      appendType(text, new Range(declarator.name().end(), declarator.end()));
    }
    appendType(text.append(')'), new Range(function.parameters().end(), function.end()));
    return text.toString();
  }

  private void appendType(StringBuilder text, Range range) {
    for (int i = tokens.afterAttributes(range.start());
        i < range.end();
        i = tokens.afterAttributes(i + 1)) {
      if (!tokens.is(i, TokenKind.INLINE) && !tokens.is(i, TokenKind.STATIC)) {
        text.append(' ').append(tokens.text(i));
      }
    }
  }

  /** Leaves the device-only function of {@code declaration}, which fills {@code whole}, empty. */
  void removeBody(Declaration declaration, Range whole) {
    Declarator function = declaration.declarators().getFirst();
    Range body = function.body();
    boolean isQualified = tokens.components(function.name()).size() > 1;
    if (!body.isEmpty() && !function.initializer().isEmpty() && isQualified) {
      if (!declaration.has(Trait.CONSTEXPR)) edits.replace(whole, "");
      return;
    }
    edits.silenceWarnings(whole);
    // Host code may need the value of a constexpr function.
    if (body.isEmpty() || declaration.has(Trait.CONSTEXPR)) return;
    if (!function.initializer().isEmpty()) {
      // A constructor cannot drop its member initialisers and stay a definition.
      edits.replace(new Range(function.initializer().start(), body.end()), ";");
    } else if (!body.inside().isEmpty()) {
      boolean isDestructor = tokens.is(function.name().end() - 2, TokenKind.TILDE);
      edits.replace(body, isDestructor ? "{}" : HostRewriter.DEVICE_ONLY_BODY);
    }
  }

  private void rewriteKernel(Member member, Declarator function) {
    if (function.body().isEmpty()) return;
    StringBuilder references = new StringBuilder();
    StringBuilder addresses = new StringBuilder();
    // clang mangles an empty pack in another way.
    List<String> sizes = new ArrayList<>(List.of("0"));
    for (Declaration parameter :
        DeclarationReader.parameters(tokens, function.parameters().inside())) {
      Declarator declarator = parameter.declarators().getFirst();
      String name = declarator.identifier(tokens);
      if (name.isEmpty()) {
        name = "__gpucc_unnamed" + sizes.size();
        edits.insertAfter(declarator.name().start() - 1, name);
      }
      if (declarator.shape() == Shape.REFERENCE && !declarator.isPack()) {
        String pointer = "__gpucc_reference" + sizes.size();
        references.append("void *" + pointer + " = (void *)__builtin_addressof(" + name + "); ");
        name = pointer;
      }
      String expansion = declarator.isPack() ? "..." : "";
      addresses.append("(void *)__builtin_addressof(" + name + ")" + expansion + ", ");
      sizes.add("sizeof(decltype(" + name + "))" + expansion);
    }
    edits.silenceWarnings(rangeOf(member));
    int specifiers = member.declaration().range().start();
    while (tokens.is(specifiers, TokenKind.EXTERN)
        || tokens.is(specifiers, TokenKind.STRING)
        || tokens.is(specifiers, TokenKind.L_BRACKET)) {
      specifiers = tokens.after(specifiers);
    }
    edits.insertBefore(specifiers, KERNEL_ATTRIBUTES);
    String launch = "::__gpucc_launch<" + String.join(", ", sizes) + ">(__gpucc_arguments);";
    edits.replace(
        function.body(),
        "{ " + references + "void *__gpucc_arguments[] = {" + addresses + "0}; " + launch + " }");
  }
}
