import { h } from "../dom.js";
import { capital, chart, columns, heading, note, number, panel, signed, table, tag, words } from "../parts.js";

const dollars = (amount, decimals = 2) => `$${number(amount, decimals)}`;
const days = (view) => view.event_history.length;
const trades = (list) =>
  list?.length ? list.map((trade) => `${trade.action}s ${number(trade.quantity)} ${trade.stock}`).join(", ") : "holds";
const change = (from, to) => h(to < from ? "span.g-down" : "span.g-up", `${signed((100 * (to - from)) / from, 1)}%`);

export const atOnce = () => true;

export const side = (view, { id }) => dollars(view.portfolios[id].total_value);

export function say(view, { before, actor, players, finished }) {
  if (days(view) === days(before)) {
    const sealed = view.sealed_portfolios?.[actor.id];
    return sealed ? trades(sealed.trades) : "seals its orders";
  }
  const rival = players[1 - actor.seat];
  return trades(view.portfolios[actor.id].trades) + (finished ? "" : `; ${rival.name} ${trades(view.portfolios[rival.id].trades)}`);
}

function stock(view, name, opening) {
  const history = view.price_history[name].map(Number), start = opening.price_history[name].length - 1;
  return h("div.g-stock",
    h("p", h("b", name), " ", change(history[start], history.at(-1))),
    chart(`${name}, from ${dollars(history[start])} at the start to ${dollars(history.at(-1))}`, [{ values: history, classes: "price" }],
      { steps: start + view.max_rounds, width: 150, height: 64, mark: start }),
    h("p", dollars(view.prices[name]), " ", view.patterns && tag(view.patterns[name])));
}

export function draw(view, { players, views, at }) {
  const rounds = views.slice(0, at + 1).filter((past, i) => i === 0 || days(past) > days(views[i - 1]));
  const worth = ({ id }) => rounds.map((past) => Number(past.portfolios[id].total_value));
  return [
    heading(`Portfolios, round ${view.round} of ${view.max_rounds}`),
    chart(`Portfolio values: ${players.map((player) => `${player.name} ${side(view, player)}`).join(", ")}`,
      players.map((player) => ({ values: worth(player), classes: `seat${player.seat}` })),
      { steps: view.max_rounds, width: 480, height: 170, axis: (value) => dollars(value, 0) }),
    heading("Prices"),
    h("div.g-stocks", Object.keys(view.prices).map((name) => stock(view, name, views[0]))),
    note("The upright line is where the game began.", view.event && [" News: ", h("b", capital(words(view.event))), "."]),
    columns(players.map((player) => {
      const { cash, holdings, total_value: total } = view.portfolios[player.id];
      return panel(player, h("p", h("b", dollars(total)), " ", change(worth(player)[0], Number(total))),
        table(`${player.name}'s holdings`, ["Holding", "Shares", "Value"], [
          ...Object.entries(holdings).filter(([, shares]) => shares).map(([name, shares]) => [name, number(shares), dollars(shares * view.prices[name])]),
          ["Cash", "", dollars(cash)],
        ]));
    })),
  ];
}
