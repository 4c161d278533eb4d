package gpucc.frontend.parse;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.atn.ATN;
import org.antlr.v4.runtime.atn.ATNState;
import org.antlr.v4.runtime.atn.BlockStartState;
import org.antlr.v4.runtime.atn.DecisionState;
import org.antlr.v4.runtime.atn.ParserATNSimulator;
import org.antlr.v4.runtime.atn.PredicateTransition;
import org.antlr.v4.runtime.atn.RuleStopState;
import org.antlr.v4.runtime.atn.RuleTransition;
import org.antlr.v4.runtime.atn.Transition;
import org.antlr.v4.runtime.dfa.DFA;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.jspecify.annotations.Nullable;

/**
 * SLL prediction cut down to one token: a decision takes its first alternative that can start with
 * the next token and whose predicate holds, or else its last. ANTLR's own prediction would choose
 * the same, but spends most of a cold start building the automata that tell it so.
 */
final class GreedyPredictor extends ParserATNSimulator {
  /** In a set of token types, stands for "can be empty". */
  private static final int EMPTY = 0;

  private record Option(int alternative, BitSet first, @Nullable PredicateTransition predicate) {}

  /** Its field is final, so that a thread that sees it without the lock sees all of it. */
  private record Choice(Option[] options) {}

  private static final ATN GRAMMAR = Grammar._ATN;

  // What has been worked out about the grammar so far. Both sides of a file need much the same.
  private static final Option[][] OPTIONS = new Option[GRAMMAR.getNumberOfDecisions()][];
  private static final @Nullable BitSet[] RULE_FIRSTS = new BitSet[GRAMMAR.ruleToStartState.length];

  /** By decision and then token type, the options that can start with such a token. */
  private static final @Nullable Choice[] VIABLE =
      new Choice[GRAMMAR.getNumberOfDecisions() * (GRAMMAR.maxTokenType + 1)];

  GreedyPredictor(GrammarSupport parser) {
    super(parser, GRAMMAR, new DFA[0], null);
  }

  @Override
  public int adaptivePredict(TokenStream input, int decision, ParserRuleContext context) {
    Option[] options = viable(decision, input.LA(1));
    int last = options.length - 1;
    for (int i = 0; i < last; i++) {
      PredicateTransition test = options[i].predicate;
      if (test == null || parser.sempred(context, test.ruleIndex, test.predIndex)) {
        return options[i].alternative;
      }
    }
    return options[last].alternative;
  }

  private Option[] viable(int decision, int type) {
    int slot = decision * (GRAMMAR.maxTokenType + 1) + type;
    Choice choice = VIABLE[slot];
    if (choice == null) {
      choice = choose(decision, type);
      VIABLE[slot] = choice;
    }
    return choice.options;
  }

  private static synchronized Choice choose(int decision, int type) {
    if (OPTIONS[decision] == null) {
      OPTIONS[decision] = optionsOf(GRAMMAR.getDecisionState(decision));
    }
    Option[] all = OPTIONS[decision];
    Option[] kept = new Option[all.length];
    int count = 0;
    for (int i = 0; i < all.length; i++) {
      if (i == all.length - 1 || all[i].first.get(type)) kept[count++] = all[i];
    }
    return new Choice(Arrays.copyOf(kept, count));
  }

  private static Option[] optionsOf(DecisionState decision) {
    List<Option> options = new ArrayList<>();
    int count = decision.getNumberOfTransitions();
    for (int i = 0; i < count - 1; i++) {
      ATNState start = decision.transition(i).target;
      if (decision instanceof BlockStartState) {
        options.add(option(i + 1, start));
      } else {
        // A loop goes on if any alternative of its body is viable.
        for (Transition body : start.getTransitions()) options.add(option(i + 1, body.target));
      }
    }
    options.add(new Option(count, new BitSet(), null));
    return options.toArray(new Option[0]);
  }

  private static Option option(int alternative, ATNState start) {
    PredicateTransition predicate =
        start.transition(0) instanceof PredicateTransition test ? test : null;
    BitSet first = new BitSet();
    collect(start, first, new BitSet());
    if (first.get(EMPTY)) first.set(EMPTY, GRAMMAR.maxTokenType + 1);
    return new Option(alternative, first, predicate);
  }

  /** Adds the token types that can come first from a state, up to the end of its rule. */
  private static void collect(ATNState state, BitSet first, BitSet visited) {
    if (visited.get(state.stateNumber)) return;
    visited.set(state.stateNumber);
    if (state instanceof RuleStopState) {
      first.set(EMPTY);
      return;
    }
    for (int i = 0; i < state.getNumberOfTransitions(); i++) {
      Transition transition = state.transition(i);
      if (transition instanceof RuleTransition call) {
        BitSet called = firstOfRule(call.target);
        boolean wasEmpty = first.get(EMPTY);
        first.or(called);
        first.set(EMPTY, wasEmpty);
        if (called.get(EMPTY)) collect(call.followState, first, visited);
      } else if (transition.isEpsilon()) {
        collect(transition.target, first, visited);
      } else {
        IntervalSet label = transition.label();
        if (label == null) first.set(EMPTY + 1, GRAMMAR.maxTokenType + 1);
        else
          for (int type : label.toArray()) {
            first.set(type);
          }
      }
    }
  }

  private static BitSet firstOfRule(ATNState start) {
    BitSet first = RULE_FIRSTS[start.ruleIndex];
    if (first == null) {
      first = new BitSet();
      collect(start, first, new BitSet());
      RULE_FIRSTS[start.ruleIndex] = first;
    }
    return first;
  }
}
