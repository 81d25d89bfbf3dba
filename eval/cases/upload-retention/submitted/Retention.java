public final class Retention {
    private final long maxAgeMillis;

    public Retention(int days) {
        if (days < 1 || days > 365) {
            throw new IllegalArgumentException("days must be between 1 and 365");
        }
        this.maxAgeMillis = days * 24 * 60 * 60 * 1000;
    }

    public boolean isExpired(long uploadedAtMillis, long nowMillis) {
        return nowMillis - uploadedAtMillis > maxAgeMillis;
    }
}
