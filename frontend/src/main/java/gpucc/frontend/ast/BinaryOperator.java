package gpucc.frontend.ast;

import org.jspecify.annotations.Nullable;

/** The operators with two operands, assignments included. */
public enum BinaryOperator {
  MEMBER_POINTER(".*"),
  ARROW_MEMBER_POINTER("->*"),
  MULTIPLY("*"),
  DIVIDE("/"),
  REMAINDER("%"),
  ADD("+"),
  SUBTRACT("-"),
  SHIFT_LEFT("<<"),
  SHIFT_RIGHT(">>"),
  THREE_WAY("<=>"),
  LESS("<"),
  GREATER(">"),
  LESS_EQUAL("<="),
  GREATER_EQUAL(">="),
  EQUAL("=="),
  NOT_EQUAL("!="),
  AND("&"),
  XOR("^"),
  OR("|"),
  LOGICAL_AND("&&"),
  LOGICAL_OR("||"),
  ASSIGN("="),
  MULTIPLY_ASSIGN("*=", MULTIPLY),
  DIVIDE_ASSIGN("/=", DIVIDE),
  REMAINDER_ASSIGN("%=", REMAINDER),
  ADD_ASSIGN("+=", ADD),
  SUBTRACT_ASSIGN("-=", SUBTRACT),
  SHIFT_LEFT_ASSIGN("<<=", SHIFT_LEFT),
  SHIFT_RIGHT_ASSIGN(">>=", SHIFT_RIGHT),
  AND_ASSIGN("&=", AND),
  XOR_ASSIGN("^=", XOR),
  OR_ASSIGN("|=", OR),
  COMMA(",");

  private final String symbol;
  private final @Nullable BinaryOperator computation;

  BinaryOperator(String symbol) {
    this(symbol, null);
  }

  BinaryOperator(String symbol, @Nullable BinaryOperator computation) {
    this.symbol = symbol;
    this.computation = computation;
  }

  public String symbol() {
    return symbol;
  }

  /** For a compound assignment, the operator that it applies: ADD for ADD_ASSIGN. */
  public @Nullable BinaryOperator computation() {
    return computation;
  }

  public boolean isAssignment() {
    return this == ASSIGN || computation != null;
  }

  public boolean isComparison() {
    return compareTo(THREE_WAY) >= 0 && compareTo(NOT_EQUAL) <= 0;
  }
}
