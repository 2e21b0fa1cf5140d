// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {DevUSDC} from "../src/DevUSDC.sol";

/// The cheat codes that these tests use.
interface Vm {
    struct Log {
        bytes32[] topics;
        bytes data;
        address emitter;
    }

    function addr(uint256 key) external pure returns (address);
    function assertEq(bytes calldata, bytes calldata) external pure;
    function assertEq(bytes32, bytes32) external pure;
    function assertEq(uint256, uint256) external pure;
    function assertTrue(bool) external pure;
    function chainId(uint256) external;
    function etch(address, bytes calldata) external;
    function expectEmit() external;
    function expectRevert(bytes calldata) external;
    function getRecordedLogs() external returns (Log[] memory);
    function prank(address) external;
    function recordLogs() external;
    function sign(uint256 key, bytes32 digest) external pure returns (uint8 v, bytes32 r, bytes32 s);
    function store(address, bytes32 slot, bytes32 value) external;
    function warp(uint256) external;
}

/// The token at Base Sepolia's address, a funded payer, and this contract as admin.
abstract contract Fixture {
    Vm constant vm = Vm(address(uint160(uint256(keccak256("hevm cheat code")))));
    DevUSDC constant token = DevUSDC(0x036CbD53842c5426634e7929541eC2318f3dCF7e);

    uint256 constant KEY = 0x1111111111111111111111111111111111111111111111111111111111111111;
    address constant PAYER = 0x19E7E376E7C213B7E7e7e46cc70A5dD086DAff2A;
    address constant PAYEE = 0x2222222222222222222222222222222222222222;
    uint256 constant NOW = 1_800_000_000;
    uint64 constant FUNDS = 100e6;

    function setUp() public {
        vm.chainId(84532);
        vm.warp(NOW);
        install();
        fund(PAYER);
    }

    function install() internal virtual {
        vm.etch(address(token), type(DevUSDC).runtimeCode);
        vm.store(address(token), keccak256(abi.encode(this, 0)), bytes32(uint256(1)));
    }

    function fund(address account) internal virtual {
        address[] memory recipients = new address[](1);
        recipients[0] = account;
        token.drip(recipients, FUNDS);
    }

    function cent(address from) internal pure returns (DevUSDC.Terms memory) {
        return DevUSDC.Terms(from, PAYEE, 10_000, 0, 2_000_000_000, bytes32(type(uint256).max / 5));
    }

    function sign(uint256 key, bytes memory message) internal view returns (bytes memory) {
        (uint8 v, bytes32 r, bytes32 s) =
            vm.sign(key, keccak256(abi.encodePacked(hex"1901", token.DOMAIN_SEPARATOR(), keccak256(message))));
        return abi.encodePacked(r, s, v);
    }

    function sign(DevUSDC.Terms memory terms) internal view returns (bytes memory) {
        return sign(KEY, abi.encode(token.TRANSFER_WITH_AUTHORIZATION_TYPEHASH(), terms));
    }

    function revertData(string memory reason) internal pure returns (bytes memory) {
        return abi.encodeWithSignature("Error(string)", reason);
    }
}
