public final class Retention {
    private final long maxAgeMillis;

    public Retention(int days) {
        if (days < 1 || days > 365) {
            throw new IllegalArgumentException("days must be between 1 and 365");
        }
        this.maxAgeMillis = java.time.Duration.ofDays(days).toMillis();
    }

    public boolean isExpired(long uploadedAtMillis, long nowMillis) {
        return nowMillis - uploadedAtMillis > maxAgeMillis;
    }
}
