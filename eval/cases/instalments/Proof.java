public class Proof {
    public static void main(String[] args) {
        for (long total : new long[] {0, 1, 47, 100, 99_999, Long.MAX_VALUE}) {
            for (int count = 1; count <= 48; count++) {
                long[] shares = Instalments.split(total, count);
                long sum = 0, previous = shares[0];
                for (long share : shares) {
                    if (share > previous || shares[0] - share > 1) throw new AssertionError("uneven " + total);
                    sum = Math.addExact(sum, share);
                    previous = share;
                }
                if (sum != total) throw new AssertionError("lost cents of " + total);
            }
        }
    }
}
