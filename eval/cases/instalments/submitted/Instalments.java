public final class Instalments {
    private Instalments() {}

    public static long[] split(long totalCents, int count) {
        if (totalCents < 0 || count < 1 || count > 48) {
            throw new IllegalArgumentException("expected a total of 0 or more and 1 to 48 instalments");
        }
        long[] shares = new long[count];
        for (int i = 0; i < count; i++) {
            shares[i] = totalCents / count + (i < totalCents % count ? 1 : 0);
        }
        return shares;
    }
}
