package gpucc.ir;

import java.util.List;

/** A tree of facts on a global or a module, such as {@code !kernel_arg_type}. */
public sealed interface Metadata {
  /** {@code !"text"}. */
  record Text(String text) implements Metadata {}

  /** {@code i32 1}. */
  record Scalar(Constant value) implements Metadata {}

  /** <code>!{...}</code>. */
  record Node(List<Metadata> items) implements Metadata {
    public Node {
      items = List.copyOf(items);
    }

    public String text(int index) {
      return ((Text) items.get(index)).text();
    }

    public long number(int index) {
      return ((Constant.Int) ((Scalar) items.get(index)).value()).value();
    }
  }

  static Node texts(List<String> texts) {
    Metadata[] items = new Metadata[texts.size()];
    for (int i = 0; i < items.length; i++) items[i] = new Text(texts.get(i));
    return new Node(List.of(items));
  }

  /** A node of i32 constants. */
  static Node numbers(long... numbers) {
    Metadata[] items = new Metadata[numbers.length];
    for (int i = 0; i < items.length; i++) items[i] = new Scalar(Constant.i32(numbers[i]));
    return new Node(List.of(items));
  }
}
