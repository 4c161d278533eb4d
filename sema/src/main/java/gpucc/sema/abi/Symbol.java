package gpucc.sema.abi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A parsed mangled name, or a part of one. Substitutions are already replaced. */
public sealed interface Symbol {
  /** The form of the {@link Phrase} for a type and a {@link Pack} of its initialisers. */
  String BRACED = "${$}";

  /** A fundamental type, by its spelling in C++. */
  record Fundamental(String spelling) implements Symbol {}

  /** An identifier or an operator's name. */
  record Name(String identifier) implements Symbol {}

  record Nested(Symbol scope, Symbol member) implements Symbol {}

  record Specialization(Symbol template, List<Symbol> arguments) implements Symbol {}

  /** An entity declared in a function's body, after {@code namesakes} others of its name. */
  record Local(Symbol function, Symbol entity, int namesakes) implements Symbol {}

  record Closure(List<Symbol> parameters, int number) implements Symbol {}

  record Unnamed(int number) implements Symbol {}

  record Structor(boolean destructor) implements Symbol {}

  record Conversion(Symbol type) implements Symbol {}

  /** {@code qualifiers} is spelled as in C++, each word after a space. */
  record Qualified(Symbol type, String qualifiers) implements Symbol {}

  /** A pointer or a reference: {@code sigil} is {@code *}, {@code &} or {@code &&}. */
  record Indirect(Symbol target, String sigil) implements Symbol {}

  record MemberPointer(Symbol owner, Symbol member) implements Symbol {}

  record Array(Symbol element, @Nullable Symbol length) implements Symbol {}

  record Vector(Symbol element, int length) implements Symbol {}

  record Signature(@Nullable Symbol result, List<Symbol> parameters, String qualifiers)
      implements Symbol {}

  record Function(Symbol name, Signature signature) implements Symbol {}

  record TemplateParameter(int index) implements Symbol {}

  record Expansion(Symbol pattern) implements Symbol {}

  record Pack(List<Symbol> elements) implements Symbol {}

  /** A constant; {@code value} is decimal, with a minus sign if negative. */
  record Literal(Symbol type, String value) implements Symbol {}

  /** Any other construct, as text in which each {@code $} stands for the next operand. */
  record Phrase(String form, List<Symbol> operands) implements Symbol {}
}
