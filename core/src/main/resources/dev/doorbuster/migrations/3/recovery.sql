-- A pause for lost commits is now kept with the campaign's other states, and stopped stays 0.
UPDATE doorbuster_campaign SET extras = CASE WHEN COALESCE(extras, '') = '' THEN '{"halted":true}'
  ELSE CONCAT('{"halted":true,', SUBSTR(extras, 2)) END, stopped = 0
WHERE campaign_no > 0 AND stopped = 1;
