// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

/// @title Balances, allowances, pause and blacklist, with the events and reverts of Circle's USDC.
/// @dev Installed as runtime code, so nothing here may depend on a constructor.
abstract contract DevToken {
    /// One slot, as in Circle's token, so that a transfer pays for the same storage reads.
    struct Account {
        uint248 balance;
        bool blacklisted;
    }

    string public constant name = "USDC";
    string public constant symbol = "USDC";
    uint8 public constant decimals = 6;

    /// Must stay in slot 0: admins are appointed by writing storage (see AdminSlot in Go).
    mapping(address => bool) public isAdmin;
    bool public paused;
    uint256 public totalSupply;
    mapping(address => mapping(address => uint256)) public allowance;
    mapping(address => Account) private accounts;

    event Transfer(address indexed from, address indexed to, uint256 value);
    event Approval(address indexed owner, address indexed spender, uint256 value);
    event Mint(address indexed minter, address indexed to, uint256 amount);
    event Pause();
    event Unpause();
    event Blacklisted(address indexed account);
    event UnBlacklisted(address indexed account);

    function balanceOf(address account) external view returns (uint256) {
        return accounts[account].balance;
    }

    /// @notice The token's own address is always listed, as Circle's is.
    function isBlacklisted(address account) public view returns (bool) {
        return accounts[account].blacklisted || account == address(this);
    }

    function transfer(address to, uint256 value) external returns (bool) {
        _checkParties(msg.sender, to);
        _move(msg.sender, to, value);
        return true;
    }

    function approve(address spender, uint256 value) external returns (bool) {
        _checkRunning();
        require(spender != address(0), "ERC20: approve to the zero address");
        allowance[msg.sender][spender] = value;
        emit Approval(msg.sender, spender, value);
        return true;
    }

    function transferFrom(address from, address to, uint256 value) external returns (bool) {
        _checkParties(from, to);
        _checkUnlisted(msg.sender);
        require(allowance[from][msg.sender] >= value, "ERC20: transfer amount exceeds allowance");
        allowance[from][msg.sender] -= value;
        _move(from, to, value);
        return true;
    }

    function pause() external {
        _setPaused(true);
        emit Pause();
    }

    function unpause() external {
        _setPaused(false);
        emit Unpause();
    }

    function blacklist(address account) external {
        _setBlacklisted(account, true);
        emit Blacklisted(account);
    }

    function unBlacklist(address account) external {
        _setBlacklisted(account, false);
        emit UnBlacklisted(account);
    }

    /// @notice Mints `amount` to each recipient and shares the ETH sent among them. Not in Circle's token.
    /// @dev Unrelated requests share one call, so no recipient can make it fail: pause and
    /// blacklist are ignored, and a contract that refuses ETH goes without.
    function drip(address[] calldata recipients, uint64 amount) external payable {
        require(isAdmin[msg.sender], "FiatToken: caller is not a minter");
        totalSupply += recipients.length * amount;
        for (uint256 i; i < recipients.length; ++i) {
            address to = recipients[i];
            if (amount > 0) {
                accounts[to].balance += amount;
                emit Mint(msg.sender, to, amount);
                emit Transfer(address(0), to, amount);
            }
            uint256 share = msg.value / recipients.length;
            assembly ("memory-safe") {
                pop(call(0, to, share, 0, 0, 0, 0))
            }
        }
    }

    function _checkRunning() internal view {
        require(!paused, "Pausable: paused");
    }

    function _checkParties(address from, address to) internal view {
        _checkRunning();
        _checkUnlisted(from);
        _checkUnlisted(to);
    }

    function _move(address from, address to, uint256 value) internal {
        require(from != address(0), "ERC20: transfer from the zero address");
        require(to != address(0), "ERC20: transfer to the zero address");
        require(accounts[from].balance >= value, "ERC20: transfer amount exceeds balance");
        accounts[from].balance -= uint248(value);
        accounts[to].balance += uint248(value);
        emit Transfer(from, to, value);
    }

    function _checkUnlisted(address account) private view {
        require(!isBlacklisted(account), "Blacklistable: account is blacklisted");
    }

    function _setPaused(bool value) private {
        require(isAdmin[msg.sender], "Pausable: caller is not the pauser");
        paused = value;
    }

    function _setBlacklisted(address account, bool value) private {
        require(isAdmin[msg.sender], "Blacklistable: caller is not the blacklister");
        accounts[account].blacklisted = value;
    }
}
