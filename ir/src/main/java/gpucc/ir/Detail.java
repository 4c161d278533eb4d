package gpucc.ir;

/** What an instruction carries besides its operands. Details are immutable. */
public sealed interface Detail
    permits Predicate, Intrinsic, MemoryAccess, Allocation, CallSite, Indices, LoopHint {}
