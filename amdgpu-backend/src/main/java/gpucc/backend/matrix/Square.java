package gpucc.backend.matrix;

import gpucc.ir.Instruction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Two products of one A, which fill the 16 columns of a matrix unit. A product without a partner is
 * on both sides.
 */
record Square(Product left, Product right) {
  /** Pairs each product, in their order, with the next one that can stand beside it. */
  static List<Square> of(List<Product> products, Groups groups) {
    List<Square> squares = new ArrayList<>();
    Map<List<Object>, Integer> waiting = new HashMap<>();
    for (Product product : products) {
      List<Instruction> group = new ArrayList<>(product.results());
      group.addFirst(product.call());
      groups.add(group);
    }
    for (Product product : products) {
      List<Object> key =
          List.of(product.call().block(), product.element(), product.left(0), product.left(1));
      Integer at = waiting.remove(key);
      if (at != null && groups.join(squares.get(at).left.call(), product.call())) {
        squares.set(at, new Square(squares.get(at).left, product));
      } else {
        waiting.put(key, squares.size());
        squares.add(new Square(product, product));
      }
    }
    return squares;
  }

  List<Product> products() {
    return left.equals(right) ? List.of(left) : List.of(left, right);
  }

  int steps() {
    return Math.max(left.steps(), right.steps());
  }

  Pair columns(int step) {
    return new Pair(left.right(step), right.right(step));
  }
}
