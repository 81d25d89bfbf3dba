public class Proof {
    public static void main(String[] args) {
        Retention month = new Retention(30);
        if (!month.isExpired(0, 31 * 86_400_000L)) throw new AssertionError("nothing expires");
        if (month.isExpired(0, 1000)) throw new AssertionError("expired after " + 1 + " second");
    }
}
