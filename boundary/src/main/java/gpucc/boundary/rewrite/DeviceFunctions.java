package gpucc.boundary.rewrite;

import gpucc.boundary.plan.Member;
import gpucc.boundary.plan.Plan;
import gpucc.boundary.plan.Range;
import gpucc.boundary.plan.Side;
import gpucc.boundary.plan.Tokens;
import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.Parameter;
import gpucc.frontend.ast.SourceMap.Part;
import gpucc.frontend.ast.Specifier;
import gpucc.frontend.lex.TokenKind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Takes device-only functions out of the host's view. One goes entirely if host code never names it
 * or has an overload of the same signature; otherwise only its body goes, since vtables and
 * initialisers may still need its address.
 */
final class DeviceFunctions {
  private final Plan plan;
  private final Tokens tokens;
  private final SourceEdits edits;
  private final boolean relocatable;

  DeviceFunctions(Plan plan, SourceEdits edits, boolean relocatable) {
    this.plan = plan;
    this.tokens = plan.tokens;
    this.edits = edits;
    this.relocatable = relocatable;
  }

  void rewrite() {
    List<Member> deviceOnly = new ArrayList<>();
    Set<String> deviceNames = new HashSet<>();
    List<Member> others = new ArrayList<>();
    BitSet hidden = new BitSet();
    for (Member member : plan.members) {
      if (!(member.declaration() instanceof Decl.Function function) || !member.isSole()) continue;
      Side side = Side.of(function.specifiers());
      boolean isConstexpr = mayBeEvaluated(function);
      Range body = Range.of(function.body());
      if (side == Side.KERNEL) {
        hidden.set(body.start(), body.end());
      } else if (side == Side.DEVICE) {
        deviceOnly.add(member);
        deviceNames.add(function.name().text());
        Range unseen = isFree(member, function) ? member.whole() : body;
        if (!isConstexpr) hidden.set(unseen.start(), unseen.end());
      } else {
        others.add(member);
        if (side == Side.HOST && !isConstexpr) hideCallees(body, hidden);
      }
    }
    Set<String> hostSignatures = new HashSet<>();
    for (Member member : others) {
      Decl.Function function = (Decl.Function) member.declaration();
      if (deviceNames.contains(function.name().text())) {
        hostSignatures.add(signature(member, function));
      }
    }
    Set<String> mentioned = mentionedOutside(hidden);
    for (Member member : deviceOnly) {
      Decl.Function function = (Decl.Function) member.declaration();
      boolean unneeded =
          isFree(member, function) && !relocatable && !mentioned.contains(function.name().text());
      if (unneeded
          || (!hostSignatures.isEmpty() && hostSignatures.contains(signature(member, function)))) {
        edits.replace(member.whole(), "");
      } else {
        removeBody(function, member.whole());
      }
    }
    for (Decl.Function method : plan.localDeviceMethods) {
      removeBody(method, plan.rangeOf(method, Part.WHOLE));
    }
  }

  private static boolean mayBeEvaluated(Decl.Function function) {
    return function.specifiers().has(Specifier.CONSTEXPR);
  }

  private Set<String> mentionedOutside(BitSet hidden) {
    Set<String> mentioned = new HashSet<>();
    for (int i = hidden.nextClearBit(0); i < tokens.size(); i = hidden.nextClearBit(i + 1)) {
      boolean isMember =
          tokens.is(i - 1, TokenKind.DOT)
              || tokens.is(i - 1, TokenKind.ARROW)
              || tokens.text(i - 2).equals("std");
      if (tokens.is(i, TokenKind.IDENTIFIER) && !isMember) mentioned.add(tokens.text(i));
    }
    return mentioned;
  }

  /** A call in a host function never means a device function, unless only its type is wanted. */
  private void hideCallees(Range body, BitSet hidden) {
    for (int i = body.start(); i < body.end(); i++) {
      if (tokens.is(i, TokenKind.DECLTYPE) || tokens.isCudaAttribute(i)) return;
    }
    for (int i = body.start(); i < body.end(); i++) {
      if (tokens.is(i + 1, TokenKind.L_PAREN)) hidden.set(i);
    }
  }

  /** Whether only its own identifier can refer to the function. */
  private static boolean isFree(Member member, Decl.Function function) {
    Range name = Range.of(function.name().span());
    return member.owner() == null
        && name.end() == name.start() + 1
        && function.kind() != Decl.FunctionKind.DEDUCTION_GUIDE;
  }

  /** Templates may differ in their heads or their results alone, so those count for them. */
  private String signature(Member member, Decl.Function function) {
    BitSet ignored = new BitSet();
    int start =
        member.heads().isEmpty()
            ? Range.of(function.name().span()).start()
            : member.whole().start();
    for (Parameter parameter : function.type().parameters()) {
      if (parameter.name() != null) ignored.set(Range.of(parameter.name().span()).start() - start);
      if (parameter.defaultValue() == null) continue;
      Range value = Range.of(parameter.defaultValue().span());
      ignored.set(value.start() - 1 - start, value.end() - start);
    }
    StringBuilder text = new StringBuilder(member.home());
    int end = plan.rangeOf(function, Part.DECLARATOR).end();
    for (int i = tokens.afterAttributes(start); i < end; i = tokens.afterAttributes(i + 1)) {
      if (!ignored.get(i - start)
          && !tokens.is(i, TokenKind.INLINE)
          && !tokens.is(i, TokenKind.STATIC)) {
        text.append(' ').append(tokens.text(i));
      }
    }
    return text.toString();
  }

  /** Leaves a device-only function, which fills {@code whole}, empty. */
  private void removeBody(Decl.Function function, Range whole) {
    Range body = Range.of(function.body());
    boolean initialisesMembers = !body.isEmpty() && tokens.is(body.start(), TokenKind.COLON);
    if (initialisesMembers && function.name().isQualified()) {
      if (!mayBeEvaluated(function)) edits.replace(whole, "");
      return;
    }
    edits.silenceWarnings(whole);
    // Host code may need the value of a constexpr function.
    if (body.isEmpty() || mayBeEvaluated(function)) return;
    if (initialisesMembers) {
      // A constructor cannot drop its member initialisers and stay a definition.
      edits.replace(body, ";");
    } else if (!body.inside().isEmpty()) {
      boolean isDestructor = function.kind() == Decl.FunctionKind.DESTRUCTOR;
      edits.replace(body, isDestructor ? "{}" : HostRewriter.DEVICE_ONLY_BODY);
    }
  }
}
