// The game's clock and its countdowns. The server sends deadlines, so nothing travels as time goes by.
(() => {
  const [TURN, MINUTE, HOUR, DAY, YEAR] = [3, 60, 3600, 86400, 365 * 86400];
  const count = (number, unit) => `${number.toLocaleString("en")} ${unit}${number === 1 ? "" : "s"}`;
  const two = (number) => String(Math.floor(number)).padStart(2, "0");

  function left(seconds, unit, running, round) {
    if (seconds < MINUTE && running && unit !== "turns") return count(seconds, "second");
    if (seconds < MINUTE || unit === "turns") return count(Math.ceil(seconds / round), round === TURN ? "turn" : "round");
    if (seconds < HOUR && running) return `${Math.floor(seconds / MINUTE)}:${two(seconds % MINUTE)}`;
    const minutes = Math.ceil(seconds / MINUTE);
    if (minutes < 60) return count(minutes, "minute");
    if (minutes < 600 && minutes % 60) return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
    const hours = Math.round(minutes / 60);
    if (hours < 48) return count(hours, "hour");
    if (hours < 7 * 24 && hours % 24) return `${Math.floor(hours / 24)} days ${hours % 24} h`;
    return seconds < 2 * YEAR ? count(Math.round(hours / 24), "day") : count(Math.round(seconds / YEAR), "year");
  }

  // As `moment` in healthweb/engine/time.py.
  function moment(clock, calendar) {
    const days = Math.floor((clock - 6 * HOUR) / DAY);
    const [years, day, ofDay] = [Math.floor(days / 365), (days % 365) + 1, clock % DAY];
    const part = ofDay >= 6 * HOUR && ofDay < 18 * HOUR ? "Day" : "Night";
    const counted = years ? `Year ${(years + 1).toLocaleString("en")}, ${part.toLowerCase()} ${day}` : `${part} ${day}`;
    const date = calendar ? dateOf(Number(calendar) + Math.floor(clock / DAY)) : counted;
    return `${date}, ${two(ofDay / HOUR)}:${two((ofDay % HOUR) / MINUTE)}`;
  }

  // The calendar repeats every 400 years.
  function dateOf(number) {
    const cycles = Math.floor((number - 1) / 146097);
    const date = new Date(Date.UTC(2001, 0, number - cycles * 146097));
    const name = (part) => date.toLocaleString("en", { timeZone: "UTC", ...part });
    return `${name({ weekday: "short" })} ${date.getUTCDate()} ${name({ month: "long" })} ${date.getUTCFullYear() - 2000 + cycles * 400}`;
  }

  // To the minute, so that it adds up with the clock beside it.
  function untilDusk(clock) {
    const minutes = Math.ceil((DAY - ((clock + 6 * HOUR) % DAY)) / MINUTE);
    if (minutes < 60) return count(minutes, "minute");
    return minutes % 60 ? `${Math.floor(minutes / 60)} h ${minutes % 60} min` : count(minutes / 60, "hour");
  }

  let serverNow = null;
  let skew = 0;
  function fill(element, text) {
    if (element.textContent !== text) element.textContent = text;
  }

  function showTime() {
    const live = hw.live();
    if (!live?.time && !live?.epoch) return;
    if (live.now && live.now !== serverNow) [serverNow, skew] = [live.now, Number(live.now) - Date.now() / 1000];
    const clock = live.epoch ? Math.floor(Date.now() / 1000 + skew - Number(live.epoch)) : Number(live.time);
    for (const element of document.querySelectorAll("[data-clock]")) fill(element, moment(clock, live.calendar));
    for (const element of document.querySelectorAll("[data-dusk]")) fill(element, untilDusk(clock));
    for (const element of document.querySelectorAll("[data-at]")) {
      const seconds = Math.max(0, Number(element.dataset.at) - clock);
      fill(element, left(seconds, element.dataset.unit, Boolean(live.epoch), Number(live.roundSeconds)));
    }
  }
  hw.afterRedraw(showTime);
  setInterval(() => hw.live()?.epoch && showTime(), 250);
})();
