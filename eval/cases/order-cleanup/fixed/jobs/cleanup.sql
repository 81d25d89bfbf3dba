DELETE FROM orders
WHERE status IN ('cancelled', 'draft')
  AND created_at < datetime('now', '-90 days');
