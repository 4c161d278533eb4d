package gpucc.frontend.outline;

import gpucc.frontend.lex.TokenKind;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a declaration's specifiers and attributes say about it. */
public enum Trait {
  TYPEDEF,
  CONST,
  CONSTEXPR,
  STATIC,
  EXTERN,
  FRIEND,
  AUTO,
  FLOATING,
  GLOBAL,
  DEVICE,
  HOST,
  SHARED,
  CONSTANT,
  MANAGED;

  /** The CUDA attribute that {@code name} spells inside {@code __attribute__}, if any. */
  public static @Nullable Trait ofAttribute(String name) {
    return switch (name) {
      case "global" -> GLOBAL;
      case "device" -> DEVICE;
      case "host" -> HOST;
      case "shared" -> SHARED;
      case "constant" -> CONSTANT;
      case "managed" -> MANAGED;
      default -> null;
    };
  }

  /** Adds the CUDA attributes that stand at {@code index}, and gives the index after all. */
  static int readAttributes(Tokens tokens, int index, Set<Trait> traits) {
    int end = tokens.afterAttributes(index);
    for (int at = index; at < end; at = tokens.afterAttribute(at)) {
      if (!tokens.is(at, TokenKind.ATTRIBUTE)) continue;
      for (int i = at + 3; i < tokens.partner(at + 2); i = tokens.after(i)) {
        Trait trait = ofAttribute(tokens.text(i));
        if (trait != null) traits.add(trait);
      }
    }
    return end;
  }

  /** Whether {@code __attribute__((device))}, or the like, starts at {@code index}. */
  public static boolean isCudaAttribute(Tokens tokens, int index) {
    return tokens.is(index, TokenKind.ATTRIBUTE) && ofAttribute(tokens.text(index + 3)) != null;
  }

  /** Whether a function or lambda with these traits has no host side. */
  public static boolean isDeviceOnly(Set<Trait> traits) {
    return traits.contains(DEVICE) && !traits.contains(HOST);
  }
}
