;;; Lanes meet again after a loop with two exits.
; on gfx942 gfx1100 gfx803 at -O0
; 12 threads end with 1210 1210 1210 1210 1210 1210 1210 1210 1210 1210 1200 1200
  br label %head
head:
  %i = phi i32 [0, %entry], [%next, %latch]
  %first = icmp eq i32 %i, %id
  br i1 %first, label %early, label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 10
  br i1 %more, label %head, label %join
early:
  %few = call i64 @llvm.amdgcn.ballot.i64(i1 true)
  br label %join
join:
  %left = phi i64 [%few, %early], [0, %latch]
  %all = call i64 @llvm.amdgcn.ballot.i64(i1 true)
  %a = call i64 @llvm.ctpop.i64(i64 %all)
  %b = call i64 @llvm.ctpop.i64(i64 %left)
  %scaled = mul i64 %a, 100
  %sum = add i64 %scaled, %b
  %result = trunc i64 %sum to i32
;;; Uniform branches leave exec alone.
; on gfx942 at -O0
; parameter i64 %n = 7
; 3 threads end with 0 3 6
; 0 x exec
  br label %head
head:
  %i = phi i64 [0, %entry], [%next, %latch]
  %sum = phi i32 [0, %entry], [%result, %latch]
  %odd = trunc i64 %i to i1
  br i1 %odd, label %then, label %latch
then:
  %more = add i32 %sum, %id
  br label %latch
latch:
  %result = phi i32 [%more, %then], [%sum, %head]
  %next = add i64 %i, 1
  %again = icmp ne i64 %next, %n
  br i1 %again, label %head, label %done
done:
;;; The side of a branch that waits runs last.
; on gfx942 at -O3
; parameter ptr addrspace(1) %flag = [1, 0]
; 34 threads end with 5 0 0
  %consumer = icmp ult i32 %id, 32
  br i1 %consumer, label %spin, label %produce
spin:
  %seen = load volatile i32, ptr addrspace(1) %flag
  %ready = icmp ne i32 %seen, 0
  br i1 %ready, label %done, label %spin
produce:
  store volatile i32 5, ptr addrspace(1) %flag
  br label %done
done:
  %result = phi i32 [%seen, %spin], [0, %produce]
;;; A lane can wait for its neighbour.
; on gfx942 at -O3
; parameter ptr addrspace(1) %flags = [65, 1]
; 64 threads end with 127 129
  %mine = getelementptr i32, ptr addrspace(1) %flags, i32 %id
  br label %spin
spin:
  %seen = load volatile i32, ptr addrspace(1) %mine
  %ready = icmp ne i32 %seen, 0
  br i1 %ready, label %go, label %spin
go:
  %result = add i32 %seen, 2
  %theirs = getelementptr i32, ptr addrspace(1) %mine, i32 1
  store volatile i32 %result, ptr addrspace(1) %theirs
